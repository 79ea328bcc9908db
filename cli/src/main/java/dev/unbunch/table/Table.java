package dev.unbunch.table;

import static java.util.Objects.requireNonNull;

import dev.unbunch.session.Connection;
import dev.unbunch.source.SessionInfo;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table's columns, and how each is filled from an item of type {@code T}. */
public final class Table<T> {
    /** Computes one cell. */
    interface Cell<T> {
        @Nullable
        Object of(Row<T> row);
    }

    /** An item, and where and when it happened. {@code open} is null for a row that is made after its connection has gone. */
    record Row<T>(
            SessionInfo session, int connectionId, @Nullable Connection open, long packetNumber, long time, T item) {
        Row(SessionInfo session, Connection connection, long packetNumber, long time, T item) {
            this(session, connection.id(), connection, packetNumber, time, item);
        }

        Connection connection() {
            return requireNonNull(open);
        }
    }

    private final String name;
    private final String description;
    private final List<Column> columns = new ArrayList<>();
    private final List<Cell<T>> cells = new ArrayList<>();

    /** Starts with the columns that every table has. */
    Table(String name, String description) {
        this.name = name;
        this.description = description;
        text(
                "session",
                "The session: the file's name and a hash of its size and first packet.",
                row -> row.session.id());
        integer("connection_id", "The connection, counted from 1 within its session.", Row::connectionId);
        add("packet_number", Column.Type.LONG, "Wireshark's frame number.", Row::packetNumber);
        real("time", "Seconds from the session's first packet.", row -> row.session.seconds(row.time));
        add(
                "timestamp",
                Column.Type.TIMESTAMP,
                "The same moment in UTC, to the microsecond.",
                row -> Instant.ofEpochSecond(0, row.time / 1000 * 1000));
        add("time_ns", Column.Type.LONG, "The same moment in nanoseconds since the Unix epoch.", Row::time);
    }

    Table<T> text(String column, String meaning, Cell<T> cell) {
        return add(column, Column.Type.TEXT, meaning, row -> Objects.toString(cell.of(row), null));
    }

    Table<T> bool(String column, String meaning, Cell<T> cell) {
        return add(column, Column.Type.BOOLEAN, meaning, cell);
    }

    Table<T> integer(String column, String meaning, Cell<T> cell) {
        return add(column, Column.Type.INTEGER, meaning, cell);
    }

    Table<T> wide(String column, String meaning, Cell<T> cell) {
        return add(column, Column.Type.LONG, meaning, cell);
    }

    Table<T> real(String column, String meaning, Cell<T> cell) {
        return add(column, Column.Type.DOUBLE, meaning, cell);
    }

    private Table<T> add(String column, Column.Type type, String meaning, Cell<T> cell) {
        columns.add(new Column(column, type, meaning));
        cells.add(cell);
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

    @Nullable
    Object[] cells(Row<T> row) {
        @Nullable Object[] values = new Object[cells.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = cells.get(i).of(row);
        }
        return values;
    }
}
