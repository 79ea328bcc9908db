package dev.unbunch.rerun;

import dev.unbunch.bits.BitReader;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells Character's move RPCs from other calls, and how much of one was read. */
final class StockMoves {
    private static final Set<String> NAMES = Set.of(
            "ServerMovePacked",
            "ServerMove",
            "ServerMoveNoBase",
            "ServerMoveDual",
            "ServerMoveDualNoBase",
            "ServerMoveDualHybridRootMotion",
            "ServerMoveOld");

    /** A client saves 96 moves, each of an eighth of a second at most. */
    private static final double MAX_AGE = 12;

    private static final float MIN_TIME = 0.001f;

    private StockMoves() {}

    static boolean isMove(ReplicatedObject object, @Nullable String rpc) {
        return rpc != null && "Character".equals(object.ancestor()) && NAMES.contains(rpc);
    }

    /** The times of the moves that were read. Empty if one of them is no time. */
    static List<Double> times(String rpc, Value arguments) {
        List<Double> times = new ArrayList<>();
        new Arguments(guid -> guid, time -> {
                    times.add(time);
                    return time;
                })
                .rewrite(rpc, arguments);
        return times.stream().allMatch(Double::isFinite) ? times : List.of();
    }

    /**
     * Whether the bits that follow a packed call's newest move could hold an earlier one. They are left unread where a
     * game has added fields, and they hold none if no 32 of them are a time shortly before.
     */
    static boolean mayHideMoves(Value arguments, double newest) {
        if (!(arguments instanceof Struct call
                && call.get(0) instanceof Struct packed
                && packed.find("rest") instanceof Value.Raw rest)) {
            return false;
        }
        return IntStream.rangeClosed(0, rest.bits().length() - Float.SIZE)
                .mapToDouble(at ->
                        Float.intBitsToFloat(new BitReader(rest.bits().slice(at, Float.SIZE)).uint("time", Float.SIZE)))
                .filter(time -> time >= MIN_TIME && time <= MovementClock.PERIOD + 1)
                .map(time -> Math.IEEEremainder(newest - time, MovementClock.PERIOD))
                .anyMatch(age -> age > 0 && age < MAX_AGE);
    }
}
