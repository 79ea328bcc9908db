package dev.unbunch.sql;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row of a result that the program reads itself. */
public record Row(List<@Nullable Object> cells) {
    /** Null reads as the empty text. */
    public String text(int column) {
        return Objects.toString(cells.get(column), "");
    }

    /** Null reads as 0. */
    public double number(int column) {
        return cells.get(column) instanceof Number number ? number.doubleValue() : 0;
    }

    public boolean isNull(int column) {
        return cells.get(column) == null;
    }
}
