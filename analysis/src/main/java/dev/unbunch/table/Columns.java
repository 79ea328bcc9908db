package dev.unbunch.table;

import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a table's definition names its columns to, each with its meaning and the function that gives its cell.
 *
 * <p>The definition runs once to list the columns, and again for every row, so it must name the same ones each time, and cheaply. The compiler then sees which function each call has and inlines it, which it could not do for a list of them.
 */
interface Columns<T> {
    /** The cell is the string of whatever the function returns. */
    Columns<T> text(String column, String meaning, Function<Row<T>, @Nullable Object> cell);

    Columns<T> bool(String column, String meaning, Predicate<Row<T>> cell);

    /** The function's numbers must fit in 32 bits. */
    Columns<T> integer(String column, String meaning, ToLongFunction<Row<T>> cell);

    Columns<T> wide(String column, String meaning, ToLongFunction<Row<T>> cell);

    Columns<T> real(String column, String meaning, ToDoubleFunction<Row<T>> cell);
}
