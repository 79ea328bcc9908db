package dev.unbunch.stock;

import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.Name;
import dev.unbunch.bits.WireException;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.ClassLayout;
import dev.unbunch.profile.Gate;
import dev.unbunch.session.Connection;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the blocks of one object show of its own class, and of the classes of the actors that they point to. */
final class Signs {
    /** That an actor descends from a stock class. */
    record Sign(long guid, String ancestor) {}

    /** The stock properties and calls whose one reference has a known type. */
    private static final Map<String, String> TARGETS = Map.of(
            "PlayerState", Ancestry.PLAYER_STATE,
            "Pawn", Ancestry.PAWN,
            "Instigator", Ancestry.PAWN,
            "Controller", Ancestry.CONTROLLER,
            "ClientRestart", Ancestry.PAWN,
            "ServerAcknowledgePossession", Ancestry.PAWN);

    private static final Set<String> MATCH_STATES =
            Set.of("EnteringMap", "WaitingToStart", "InProgress", "WaitingPostMatch", "LeavingMap", "Aborted");

    private static final Set<String> OF_A_CHARACTER = Set.of(
            "ReplicatedBasedMovement.MovementBase",
            "ReplicatedServerLastTransformUpdateTimeStamp",
            "ReplicatedMovementMode");

    /** A shorter call, such as one with a single flag, fits too many others. */
    private static final int TELLING_BITS = 9;

    /** An ability system's reference to its actor. */
    static final String OWNER = "OwnerActor";

    private Signs() {}

    static List<Sign> in(BlockReading reading) {
        List<Sign> signs = List.of();
        for (BlockReading.Property property : reading.properties()) {
            signs = with(signs, property.slot().name(), property.value());
        }
        for (BlockReading.FieldValue call : reading.fields()) {
            if (call.field() != null
                    && call.value() instanceof Struct arguments
                    && arguments.parts().size() == 1) {
                signs = with(signs, call.field().name(), arguments.get(0));
            }
        }
        return signs;
    }

    private static List<Sign> with(List<Sign> signs, String member, Value value) {
        if (value instanceof Value.Reference target
                && target.guid() > ObjectRef.UNASSIGNED
                && TARGETS.containsKey(member)) {
            List<Sign> more = new ArrayList<>(signs);
            more.add(new Sign(target.guid(), TARGETS.get(member)));
            return more;
        }
        return signs;
    }

    /**
     * Whether an actor's first own properties are a game state's: the game mode that the client was welcomed to, or two
     * classes and the flag that play has begun.
     */
    static boolean showGameStateBase(BlockReading asActor, Connection connection) {
        int first = asActor.codec().layout().handles().size() + 1;
        BitReader in = after(asActor, first);
        try {
            long mode = in == null ? 0 : in.packed64("game mode");
            String path = connection.objects().path(mode);
            return in != null
                    && path != null
                    && (path.equals(connection.login().gameMode())
                            || (isClass(path)
                                    && in.packed("handle") == first + 1
                                    && isClass(connection.objects().path(in.packed64("spectator")))
                                    && in.packed("handle") == first + 2
                                    && in.bit("has begun play")
                                    && in.packed("handle") > first + 2));
        } catch (WireException e) {
            return false;
        }
    }

    private static boolean isClass(@Nullable String path) {
        return path != null && (path.startsWith("/Script/") || path.endsWith("_C")) && !path.contains("Default__");
    }

    /** Whether a game state's next property is the state of a match. */
    static boolean showGameState(BlockReading asBase) {
        BitReader in = after(asBase, asBase.codec().layout().handles().size() + 1);
        try {
            return in != null
                    && MATCH_STATES.contains(Name.read(
                                    in,
                                    "match state",
                                    asBase.codec().encoding().profile().has(Gate.CHANNEL_NAMES))
                            .toString());
        } catch (WireException e) {
            return false;
        }
    }

    /** A reader at the value of the property where reading stopped, if that has this handle. */
    private static @Nullable BitReader after(BlockReading reading, int handle) {
        BlockReading.Stop stop = reading.stop();
        if (stop == null || stop.handle() != handle) {
            return null;
        }
        int start = reading.knownBits() + BitWriter.packedWidth(handle);
        return new BitReader(reading.payload().slice(start, reading.payload().length() - start));
    }

    /** Whether a block holds its actor's NetGUID behind that handle, at any offset. It costs less than a trial that fails. */
    static boolean mayNameOwner(SeenBlock seen, int handle) {
        Bits pattern = new BitWriter(16).packed(handle).packed(seen.actorGuid()).toBits();
        int width = Math.min(pattern.length(), Bits.MAX_PEEK);
        long wanted = pattern.peek(0, width);
        Bits payload = seen.block.payload();
        for (int at = 1; at + pattern.length() <= payload.length(); at++) {
            if (payload.peek(at, width) == wanted) {
                return true;
            }
        }
        return false;
    }

    /** Whether a subobject, read as an ability system, belongs to the actor of its channel and has an avatar. */
    static boolean showAbilitySystem(BlockReading reading, SeenBlock seen) {
        return seen.actorGuid() != 0
                && Value.Reference.to(seen.actorGuid()).equals(reading.find(OWNER))
                && reading.find("AvatarActor") != null;
    }

    /** Whether a reading bears out the members that its class adds to {@code parent}, and does not merely fail to contradict them. */
    static boolean support(BlockReading reading, ClassLayout parent) {
        for (BlockReading.Property property : reading.properties()) {
            if (property.handle() > parent.handles().size() && isTelling(property, reading)) {
                return true;
            }
        }
        for (BlockReading.FieldValue field : reading.fields()) {
            if (field.index() >= parent.fieldCount() && confirms(field)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isTelling(BlockReading.Property property, BlockReading reading) {
        String name = property.slot().name();
        return switch (reading.codec().layout().name()) {
            case Ancestry.CHARACTER -> OF_A_CHARACTER.contains(name);
            // Both of its properties are references, so one that is off by a handle still ends exactly.
            case Ancestry.CONTROLLER -> name.equals("PlayerState");
            // The game mode before it has shown what the class is, and the time's place tells releases apart.
            case Ancestry.GAME_STATE_BASE -> reading.isFramed() || name.startsWith("ReplicatedWorldTimeSeconds");
            default ->
                reading.isFramed()
                        || name.equals("Controller")
                        || (property.value() instanceof Value.Text text
                                && !text.value().isEmpty());
        };
    }

    /** Whether a field was read to its last bit, and is long enough for that to be no chance. */
    static boolean confirms(BlockReading.FieldValue field) {
        return field.value() != null
                && field.value().unreadBits() == 0
                && field.bits().length() >= TELLING_BITS;
    }
}
