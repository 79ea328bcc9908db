package dev.unbunch.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A table's columns, and how each is filled from an item of type {@code T}. */
public final class Table<T> {
    /** The columns that every table starts with, as {@link #append} fills them. */
    private static final List<Column> LEADING = List.of(
            new Column(
                    "session",
                    Column.Type.TEXT,
                    "The session: the file's name and a hash of its size and first packet."),
            new Column("connection_id", Column.Type.INTEGER, "The connection, counted from 1 within its session."),
            new Column("packet_number", Column.Type.LONG, "Wireshark's frame number."),
            new Column("time", Column.Type.DOUBLE, "Seconds from the session's first packet."),
            new Column("timestamp", Column.Type.TIMESTAMP, "The same moment in UTC, to the microsecond."),
            new Column("time_ns", Column.Type.LONG, "The same moment in nanoseconds since the Unix epoch."));

    /** How a column's cells are computed. Each type has its own list of these, so that no number is boxed. */
    private record Cell<F>(int column, F function) {}

    private final String name;
    private final String description;
    private final List<Column> columns = new ArrayList<>(LEADING);
    private final List<Cell<Function<Row<T>, @Nullable Object>>> texts = new ArrayList<>();
    private final List<Cell<Predicate<Row<T>>>> flags = new ArrayList<>();
    private final List<Cell<ToLongFunction<Row<T>>>> integers = new ArrayList<>();
    private final List<Cell<ToDoubleFunction<Row<T>>>> reals = new ArrayList<>();

    Table(String name, String description) {
        this.name = name;
        this.description = description;
    }

    /** The cell is the string of whatever the function returns. */
    Table<T> text(String column, String meaning, Function<Row<T>, @Nullable Object> cell) {
        return add(new Column(column, Column.Type.TEXT, meaning), texts, cell);
    }

    Table<T> bool(String column, String meaning, Predicate<Row<T>> cell) {
        return add(new Column(column, Column.Type.BOOLEAN, meaning), flags, cell);
    }

    /** The function's numbers must fit in 32 bits. */
    Table<T> integer(String column, String meaning, ToLongFunction<Row<T>> cell) {
        return add(new Column(column, Column.Type.INTEGER, meaning), integers, cell);
    }

    Table<T> wide(String column, String meaning, ToLongFunction<Row<T>> cell) {
        return add(new Column(column, Column.Type.LONG, meaning), integers, cell);
    }

    Table<T> real(String column, String meaning, ToDoubleFunction<Row<T>> cell) {
        return add(new Column(column, Column.Type.DOUBLE, meaning), reals, cell);
    }

    private <F> Table<T> add(Column column, List<Cell<F>> cells, F function) {
        cells.add(new Cell<>(columns.size(), function));
        columns.add(column);
        return this;
    }

    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    public List<Column> columns() {
        return Collections.unmodifiableList(columns);
    }

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    public int indexOf(String column) {
        return Objects.checkIndex(columnNames().indexOf(column), columns.size());
    }

    void append(Row<T> row, RowBatch batch) {
        boolean ofSession = row.connectionId == Row.NO_CONNECTION;
        batch.putText(0, row.session().id());
        batch.putNumber(1, row.connectionId, ofSession);
        batch.putNumber(2, row.packetNumber, ofSession);
        batch.putNumber(3, Double.doubleToRawLongBits(row.session().seconds(row.time)), false);
        batch.putNumber(4, row.time / 1000, false);
        batch.putNumber(5, row.time, false);
        for (int i = 0; i < texts.size(); i++) {
            Cell<Function<Row<T>, @Nullable Object>> cell = texts.get(i);
            Object value = cell.function.apply(row);
            batch.putText(cell.column, value == null ? null : value instanceof String text ? text : value.toString());
        }
        for (int i = 0; i < flags.size(); i++) {
            Cell<Predicate<Row<T>>> cell = flags.get(i);
            batch.putNumber(cell.column, cell.function.test(row) ? 1 : 0, row.takeNull());
        }
        for (int i = 0; i < integers.size(); i++) {
            Cell<ToLongFunction<Row<T>>> cell = integers.get(i);
            batch.putNumber(cell.column, cell.function.applyAsLong(row), row.takeNull());
        }
        for (int i = 0; i < reals.size(); i++) {
            Cell<ToDoubleFunction<Row<T>>> cell = reals.get(i);
            batch.putNumber(cell.column, Double.doubleToRawLongBits(cell.function.applyAsDouble(row)), row.takeNull());
        }
        batch.endRow();
    }

    /** One row on its own, as a {@link dev.unbunch.text.RowWriter} takes it. */
    @Nullable
    Object[] cells(Row<T> row) {
        RowBatch batch = RowBatch.ofOneRow(this);
        append(row, batch);
        return batch.row(0);
    }
}
