package dev.unbunch.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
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

    private final String name;
    private final String description;
    private final List<Column> columns;
    private final Consumer<Columns<T>> definition;
    private final Table<T> whole;

    /** By column: whether its text is left out. */
    private final boolean[] blank;

    Table(String name, String description, Consumer<Columns<T>> definition) {
        this.name = name;
        this.description = description;
        this.definition = definition;
        List<Column> listed = new ArrayList<>(LEADING);
        definition.accept(new Listing<>(listed));
        columns = List.copyOf(listed);
        whole = this;
        blank = new boolean[columns.size()];
    }

    private Table(Table<T> whole, boolean[] blank) {
        name = whole.name;
        description = whole.description;
        columns = whole.columns;
        definition = whole.definition;
        this.whole = whole;
        this.blank = blank;
    }

    /** The table to ask for if nothing will read these columns of text. Where it has them, they are not computed, but null. */
    public Table<T> leavingBlank(Set<String> texts) {
        boolean[] left = new boolean[columns.size()];
        for (int i = 0; i < left.length; i++) {
            left[i] = texts.contains(columns.get(i).name());
        }
        return new Table<>(whole, left);
    }

    /** The one of {@link Tables#ALL} that it is, or was made from. */
    Table<T> whole() {
        return whole;
    }

    boolean isBlank(int column) {
        return blank[column];
    }

    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    public List<Column> columns() {
        return columns;
    }

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    public int indexOf(String column) {
        return Objects.checkIndex(columnNames().indexOf(column), columns.size());
    }

    void append(Row<T> row, RowBatch batch) {
        boolean ofSession = row.connectionId == Row.NO_CONNECTION;
        batch.putText(row.session().id());
        batch.putNumber(row.connectionId, ofSession);
        batch.putNumber(row.packetNumber, ofSession);
        batch.putNumber(Double.doubleToRawLongBits(row.session().seconds(row.time)), false);
        batch.putNumber(row.time / 1000, false);
        batch.putNumber(row.time, false);
        definition.accept(new Filling<>(row, batch));
        batch.endRow();
    }

    /** One row on its own, as a {@link dev.unbunch.text.RowWriter} takes it. */
    @Nullable
    Object[] cells(Row<T> row) {
        RowBatch batch = RowBatch.ofOneRow(this);
        append(row, batch);
        return batch.row(0);
    }

    private record Listing<T>(List<Column> columns) implements Columns<T> {
        @Override
        public Columns<T> text(String column, String meaning, Function<Row<T>, @Nullable Object> cell) {
            return add(column, Column.Type.TEXT, meaning);
        }

        @Override
        public Columns<T> bool(String column, String meaning, Predicate<Row<T>> cell) {
            return add(column, Column.Type.BOOLEAN, meaning);
        }

        @Override
        public Columns<T> integer(String column, String meaning, ToLongFunction<Row<T>> cell) {
            return add(column, Column.Type.INTEGER, meaning);
        }

        @Override
        public Columns<T> wide(String column, String meaning, ToLongFunction<Row<T>> cell) {
            return add(column, Column.Type.LONG, meaning);
        }

        @Override
        public Columns<T> real(String column, String meaning, ToDoubleFunction<Row<T>> cell) {
            return add(column, Column.Type.DOUBLE, meaning);
        }

        private Columns<T> add(String column, Column.Type type, String meaning) {
            columns.add(new Column(column, type, meaning));
            return this;
        }
    }

    private record Filling<T>(Row<T> row, RowBatch batch) implements Columns<T> {
        @Override
        public Columns<T> text(String column, String meaning, Function<Row<T>, @Nullable Object> cell) {
            batch.putText(batch.isNextBlank() ? null : cell.apply(row));
            return this;
        }

        @Override
        public Columns<T> bool(String column, String meaning, Predicate<Row<T>> cell) {
            return put(cell.test(row) ? 1 : 0);
        }

        @Override
        public Columns<T> integer(String column, String meaning, ToLongFunction<Row<T>> cell) {
            return put(cell.applyAsLong(row));
        }

        @Override
        public Columns<T> wide(String column, String meaning, ToLongFunction<Row<T>> cell) {
            return put(cell.applyAsLong(row));
        }

        @Override
        public Columns<T> real(String column, String meaning, ToDoubleFunction<Row<T>> cell) {
            return put(Double.doubleToRawLongBits(cell.applyAsDouble(row)));
        }

        private Columns<T> put(long number) {
            batch.putNumber(number, row.takeNull());
            return this;
        }
    }
}
