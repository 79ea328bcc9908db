package dev.unbunch.players;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.WireException;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Movement;
import dev.unbunch.session.MemberValue;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Reads one pawn's calls of {@code FastSharedReplication}, which the replication graph sends between its full updates.
 *
 * <p>The parameter is a struct of the game's own, which by custom starts with an {@code FRepMovement}. Nothing on the wire
 * says so, and so a reading is believed only if the pawn could have got there from its last known place.
 */
final class SharedMovement {
    static final String RPC = "FastSharedReplication";

    private static final double SLACK_CM = 500;
    private static final double MAX_CM_PER_SECOND = 10_000;

    private @Nullable Movement replicated;
    private int replicatedBits;

    /** Notes a {@code ReplicatedMovement}, whose size tells whether the pawn has a character's precision. */
    void noteReplicated(Movement movement, int bits) {
        replicated = movement;
        replicatedBits = bits;
    }

    @Nullable
    Movement read(MemberValue call, long time, Position last, Profile profile) {
        if (!(call.value() instanceof Struct parameters
                && parameters.parts().size() == 1
                && parameters.get(0) instanceof Value.Raw raw
                && hasCharacterPrecision(profile))) {
            return null;
        }
        try {
            Movement movement = Movement.read(new BitReader(raw.bits()), Movement.Precision.CHARACTER, profile);
            double reach = SLACK_CM + MAX_CM_PER_SECOND * (time - last.arrival().time()) / 1e9;
            return movement.location().distanceTo(last.location()) <= reach ? movement : null;
        } catch (WireException e) {
            return null;
        }
    }

    private boolean hasCharacterPrecision(Profile profile) {
        if (replicated == null) {
            return false;
        }
        BitWriter out = new BitWriter();
        replicated.write(out, Movement.Precision.CHARACTER, profile);
        return out.toBits().length() == replicatedBits;
    }
}
