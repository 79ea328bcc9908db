package dev.unbunch.arena;

import dev.unbunch.actor.Vector;
import dev.unbunch.bits.Name;
import dev.unbunch.profile.Release;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves and their answers as Character's RPCs: the packed pair from 4.26 on, and the older calls before. */
final class MoveCalls {
    private static final Value ZERO = new Value.Int(0);
    private static final Value WALKING = new Value.Int(1);
    private static final Value NO = new Value.Bool(false);

    /** Makes a call on the pawn. */
    interface Caller {
        void call(String rpc, Value... arguments);
    }

    /** The server's answer to the move of that time. {@code correction} is null if the move was good. */
    record Answer(float time, @Nullable Vector correction) {}

    private final boolean packed;

    MoveCalls(Release release) {
        packed = release.isSince(4, 26);
    }

    void sendMoves(Caller pawn, @Nullable Move old, @Nullable Move pending, Move newest) {
        if (packed) {
            Map<String, Value> parts = new LinkedHashMap<>(Map.of("new", pack(newest), "no_combine", NO));
            if (pending != null) {
                parts.putAll(Map.of("pending", pack(pending), "hybrid_root_motion", NO));
            }
            if (old != null) {
                parts.put("old", pack(old));
            }
            pawn.call("ServerMovePacked", struct(parts));
            return;
        }
        if (old != null) {
            pawn.call("ServerMoveOld", time(old), new Value.Point(old.acceleration()), ZERO);
        }
        List<Value> arguments = new ArrayList<>();
        if (pending != null) {
            arguments.addAll(List.of(time(pending), new Value.Point(pending.acceleration()), ZERO, view(pending)));
        }
        arguments.addAll(List.of(
                time(newest),
                new Value.Point(newest.acceleration()),
                new Value.Point(newest.location()),
                ZERO,
                ZERO,
                view(newest),
                WALKING));
        pawn.call(pending == null ? "ServerMoveNoBase" : "ServerMoveDualNoBase", arguments.toArray(Value[]::new));
    }

    /** The moves of a call, in the order in which the server runs them. Empty for any other call. */
    static List<Move> moves(String rpc, Struct arguments) {
        return switch (rpc) {
            case "ServerMovePacked" ->
                Stream.of("old", "pending", "new")
                        .flatMap(name -> Stream.ofNullable(((Struct) arguments.get(0)).find(name)))
                        .map(move -> move((Struct) move, 0, true))
                        .toList();
            case "ServerMove", "ServerMoveNoBase" -> List.of(move(arguments, 0, true));
            case "ServerMoveDual", "ServerMoveDualNoBase", "ServerMoveDualHybridRootMotion" ->
                List.of(move(arguments, 0, false), move(arguments, 4, true));
            case "ServerMoveOld" -> List.of(move(arguments, 0, false));
            default -> List.of();
        };
    }

    void sendAck(Caller pawn, Move move) {
        if (packed) {
            pawn.call("ClientMoveResponsePacked", struct(Map.of("good", new Value.Bool(true), "time", time(move))));
        } else {
            pawn.call("ClientAckGoodMove", time(move));
        }
    }

    void sendCorrection(Caller pawn, Move move, Vector location) {
        Value place = new Value.Point(location);
        Value velocity = new Value.Point(move.velocity());
        if (packed) {
            pawn.call(
                    "ClientMoveResponsePacked",
                    struct(Map.of(
                            "good", NO,
                            "time", time(move),
                            "has_base", NO,
                            "location", place,
                            "velocity", velocity,
                            "relative_location", NO,
                            "relative_velocity", NO)));
        } else {
            Value noBone = new Value.Named(new Name.Hardcoded(0));
            pawn.call(
                    "ClientAdjustPosition", time(move), place, velocity, Value.Reference.NONE, noBone, NO, NO, WALKING);
        }
    }

    /** Null for a call that answers no move. */
    static @Nullable Answer answer(String rpc, Struct arguments) {
        return switch (rpc) {
            case "ClientMoveResponsePacked" -> {
                Struct response = (Struct) arguments.get(0);
                yield response.find("time") instanceof Value.Float32 time
                        ? new Answer(
                                time.value(), response.find("location") instanceof Value.Point to ? to.vector() : null)
                        : null;
            }
            case "ClientAckGoodMove" -> new Answer(((Value.Float32) arguments.get(0)).value(), null);
            case "ClientAdjustPosition" -> new Answer(((Value.Float32) arguments.get(0)).value(), vector(arguments, 1));
            default -> null;
        };
    }

    private static Move move(Struct fields, int first, boolean located) {
        return new Move(
                ((Value.Float32) fields.get(first)).value(),
                vector(fields, first + 1),
                located ? vector(fields, first + 2) : Vector.ZERO);
    }

    private static Vector vector(Struct fields, int place) {
        return ((Value.Point) fields.get(place)).vector();
    }

    private static Value time(Move move) {
        return new Value.Float32(move.time());
    }

    private static Value view(Move move) {
        return new Value.Int(Math.round(move.facing().yaw() / 360 * 65_536) << 16);
    }

    private static Struct pack(Move move) {
        return struct(Map.of(
                "time", time(move),
                "acceleration", new Value.Point(move.acceleration()),
                "location", new Value.Point(move.location()),
                "rotation", new Value.Rotation(move.facing()),
                "mode", WALKING));
    }

    /** A native serializer finds its parts by name, so their order does not matter. */
    private static Struct struct(Map<String, Value> parts) {
        return new Struct(parts.entrySet().stream()
                .map(part -> new Struct.Part(0, part.getKey(), part.getValue()))
                .toList());
    }
}
