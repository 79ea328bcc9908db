package dev.unbunch.table;

import dev.unbunch.actor.Vector;
import dev.unbunch.session.Move;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Character movement. */
final class MoveTable {
    static final Table<Move> MOVES = new Table<>(
            "moves",
            "One row per call of character movement: a client's move, or the server's answer. A call that repeats earlier moves is one row.",
            MoveTable::moves);

    private MoveTable() {}

    private static void moves(Columns<Move> table) {
        table.text(
                        "direction",
                        Tables.DIRECTION,
                        row -> row.item().arrival().direction().label())
                .integer("actor_id", "The pawn.", row -> row.item().actor().id())
                .text(
                        "kind",
                        "`move`, `ack` or `correction`.",
                        row -> row.item().kind())
                .text(
                        "name",
                        "The RPC; null if it is not known.",
                        row -> row.item().name())
                .real(
                        "client_time",
                        "Seconds on the client's movement clock, which the server's answer repeats; null if it was not found.",
                        row -> seconds(row, row.item().clientTime()))
                .real(
                        "x",
                        "Where the client ended the move, or where a correction puts it; null if unknown, or relative to a moving base.",
                        row -> axis(row, Vector::x))
                .real("y", "As `x`.", row -> axis(row, Vector::y))
                .real("z", "As `x`.", row -> axis(row, Vector::z))
                .real(
                        "error",
                        "A correction's distance from the move that it answers, in centimetres.",
                        row -> centimetres(row, row.item().error()))
                .bool(
                        "guessed",
                        "The call was recognised by its bit pattern, not by its name.",
                        row -> row.item().guessed());
    }

    private static double seconds(Row<?> row, @Nullable Float time) {
        return time == null ? row.none() : Math.round(time * 1e6) / 1e6;
    }

    private static double centimetres(Row<?> row, @Nullable Double distance) {
        return distance == null ? row.none() : Math.round(distance * 100) / 100.0;
    }

    private static double axis(Row<Move> row, ToDoubleFunction<Vector> axis) {
        Vector location = row.item().location();
        return location == null ? row.none() : axis.applyAsDouble(location);
    }
}
