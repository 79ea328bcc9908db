package dev.unbunch.movement;

import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.schema.MoveRole;
import org.jspecify.annotations.Nullable;

/**
 * A move or an answer, as far as it has been read.
 * @param declaredAs the key of the schema's role for an answer, which is borne out once it quotes a move
 *
 * @param packed the inside of a packed move, in which an answer's time can be searched for
 */
record MoveCall(
        Arrival arrival,
        MoveRole.Kind kind,
        @Nullable String name,
        boolean guessed,
        @Nullable Float time,
        @Nullable Place place,
        Bits packed,
        @Nullable String declaredAs) {
    MoveCall at(float foundTime, @Nullable Place foundPlace) {
        return new MoveCall(arrival, kind, name, guessed, foundTime, foundPlace, packed, declaredAs);
    }
}
