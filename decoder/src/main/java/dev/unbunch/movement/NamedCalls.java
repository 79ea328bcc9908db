package dev.unbunch.movement;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.codec.PackedMoves;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.Field;
import dev.unbunch.schema.MoveRole;
import dev.unbunch.session.Connection;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the engine's older movement RPCs, and those that a schema gives a role. */
final class NamedCalls {
    private static final MoveRole MOVE = new MoveRole(MoveRole.Kind.MOVE, "TimeStamp", "ClientLoc");
    private static final MoveRole ADJUST = new MoveRole(MoveRole.Kind.CORRECTION, "TimeStamp", "NewLoc");
    private static final MoveRole ROOT_MOTION = new MoveRole(MoveRole.Kind.CORRECTION, "TimeStamp", "ServerLoc");
    private static final Map<String, MoveRole> STOCK = Map.ofEntries(
            Map.entry("ServerMove", MOVE),
            Map.entry("ServerMoveNoBase", MOVE),
            Map.entry("ServerMoveDual", MOVE),
            Map.entry("ServerMoveDualNoBase", MOVE),
            Map.entry("ServerMoveDualHybridRootMotion", MOVE),
            Map.entry("ServerMoveOld", new MoveRole(MoveRole.Kind.MOVE, "OldTimeStamp", null)),
            Map.entry("ClientAckGoodMove", new MoveRole(MoveRole.Kind.ACK, "TimeStamp", null)),
            Map.entry("ClientAdjustPosition", ADJUST),
            Map.entry("ClientVeryShortAdjustPosition", ADJUST),
            Map.entry("ClientAdjustRootMotionPosition", ROOT_MOTION),
            Map.entry("ClientAdjustRootMotionSourcePosition", ROOT_MOTION));

    private NamedCalls() {}

    /** Whether {@link #read} is worth asking. */
    static boolean mayBeOne(BlockReading.FieldValue sent, Map<String, MoveRole> declared) {
        Field field = sent.field();
        return !declared.isEmpty() || (field != null && STOCK.containsKey(field.name()));
    }

    /** Null if it is no such call. The connection is told how a declared role fits. */
    static @Nullable MoveCall read(
            Connection connection,
            Arrival arrival,
            @Nullable String className,
            BlockReading.FieldValue sent,
            Map<String, MoveRole> declared) {
        Field field = sent.field();
        String name = field == null ? null : field.name();
        String key = declared.isEmpty()
                ? null
                : Stream.of(className + ".#" + sent.index(), className + "." + name, String.valueOf(name))
                        .filter(declared::containsKey)
                        .findFirst()
                        .orElse(null);
        MoveRole role = key == null ? null : declared.get(key);
        Struct parameters = sent.value() instanceof Struct read ? read : Struct.EMPTY;
        if (role == null && name != null && sent.value() != null) {
            role = STOCK.get(name);
            // A game's own RPC may have a stock name.
            role = role != null && parameters.find(requireNonNull(role.time())) instanceof Value.Float32 ? role : null;
        }
        if (role == null) {
            return null;
        }
        Place place = role.location() != null && parameters.find(role.location()) instanceof Value.Point location
                ? place(
                        location,
                        first(parameters, "ClientMovementBase", "NewBase", "ServerBase"),
                        parameters.find("bBaseRelativePosition"))
                : null;
        if (arrival.direction().fromServer() == (role.kind() == MoveRole.Kind.MOVE)) {
            return null;
        }
        Float time = time(role, parameters, sent.bits());
        MoveRole.Fit fit = time == null
                ? MoveRole.Fit.NO_TIME
                : role.location() != null && place == null
                        ? MoveRole.Fit.NO_LOCATION
                        : role.kind() == MoveRole.Kind.MOVE ? MoveRole.Fit.READ : MoveRole.Fit.QUOTES_NO_MOVE;
        if (key != null) {
            connection.classNotes().noteMoveRole(key, fit);
        }
        return new MoveCall(
                arrival,
                role.kind(),
                name,
                false,
                time,
                place,
                Bits.EMPTY,
                fit == MoveRole.Fit.QUOTES_NO_MOVE ? key : null);
    }

    private static @Nullable Float time(MoveRole role, Struct parameters, Bits bits) {
        if (role.time() != null) {
            return parameters.find(role.time()) instanceof Value.Float32 time ? time.value() : null;
        }
        boolean present = bits.length() > Float.SIZE && bits.get(0) && PackedMoves.isTime(PackedCall.timeAt(bits, 1));
        return present ? PackedCall.timeAt(bits, 1) : null;
    }

    private static @Nullable Value first(Struct parameters, String... names) {
        return Stream.of(names)
                .map(parameters::find)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** A move is relative to any base that it sends. A correction says whether it is. */
    static Place place(Value.Point location, @Nullable Value base, @Nullable Value relative) {
        long guid = base instanceof Value.Reference reference ? reference.guid() : 0;
        if (relative instanceof Value.Bool flag) {
            return new Place(location.vector(), !flag.value() ? 0 : guid == 0 ? Place.SOME_BASE : guid);
        }
        return new Place(location.vector(), guid);
    }
}
