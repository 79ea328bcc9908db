package dev.unbunch.table;

import static java.util.Objects.requireNonNull;

import dev.unbunch.session.Connection;
import dev.unbunch.source.SessionInfo;
import java.util.ArrayList;
import java.util.BitSet;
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
    record Row<T>(Moment moment, @Nullable Connection open, T item) {
        SessionInfo session() {
            return moment.session();
        }

        Connection connection() {
            return requireNonNull(open);
        }
    }

    private final String name;
    private final String description;
    private final List<Column> columns = new ArrayList<>();
    private final List<Cell<T>> cells = new ArrayList<>();
    private final BitSet texts = new BitSet();

    /** Starts with the columns that every table has. */
    Table(String name, String description) {
        this.name = name;
        this.description = description;
        columns.addAll(Moment.COLUMNS);
    }

    Table<T> text(String column, String meaning, Cell<T> cell) {
        texts.set(cells.size());
        return add(column, Column.Type.TEXT, meaning, cell);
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
        @Nullable Object[] values = new Object[columns.size()];
        int own = row.moment.fill(values);
        for (int i = 0; i < cells.size(); i++) {
            Object cell = cells.get(i).of(row);
            values[own + i] = cell == null || cell instanceof String || !texts.get(i) ? cell : cell.toString();
        }
        return values;
    }
}
