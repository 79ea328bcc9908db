package dev.unbunch.rerun;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.codec.Codec;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls of a recorded client that have something to rewrite, or may have, whether a schema or the engine's own classes name them. */
final class RecordedCalls {
    /** What the decoder found in a block, without the values. Most blocks of a session are alike in this. */
    record Block(ReplicatedObject object, List<Call> calls) {}

    /**
     * @param end where its arguments end in the block
     * @param name null if it or its arguments are not known
     * @param move whether it is one of the stock moves
     * @param rewrites whether its arguments hold a time or an object
     */
    private record Call(int end, int length, @Nullable String name, boolean move, boolean rewrites) {}

    /** Places the times of a pawn's move on its clock. */
    interface Clock {
        MovementClock.Reading read(List<Double> times);
    }

    private final Map<Block, Block> distinct = new HashMap<>();

    /** Null for a block in which no call was found. */
    @Nullable
    Block of(ObjectUpdate update) {
        if (update.reading().calls().isEmpty()) {
            return null;
        }
        ReplicatedObject object = update.object();
        List<Call> calls = new ArrayList<>(1);
        for (MemberValue call : update.reading().calls()) {
            int length = call.bits().length();
            if (length > 0) {
                calls.add(describe(object, call, call.bits().offsetIn(update.payload()) + length));
            }
        }
        ReplicatedObject ofItsClass =
                new ReplicatedObject(null, 0, null, null, object.ancestor(), object.declaration());
        return distinct.computeIfAbsent(new Block(ofItsClass, calls), block -> block);
    }

    private static Call describe(ReplicatedObject object, MemberValue call, int end) {
        String name = call.name();
        Value arguments = call.value();
        int length = call.bits().length();
        boolean move = StockMoves.isMove(object, name);
        return name == null
                        || arguments == null
                        || (move && StockMoves.times(name, arguments).isEmpty())
                ? new Call(end, length, null, move, false)
                : new Call(end, length, name, move, move || Arguments.holdAnythingToRewrite(name, arguments));
    }

    /** What to do with one block, once the connection has ended and its release is as well known as it will be. */
    static ClientScript.Part part(@Nullable Block read, ContentBlock block, Classes classes, Clock clock) {
        if (read == null) {
            return new ClientScript.Part(block, List.of(), List.of(AsRecorded.UNKNOWN_CALL));
        }
        List<RewritableCall> rewritable = new ArrayList<>(0);
        List<AsRecorded> kept = new ArrayList<>(0);
        for (Call call : read.calls) {
            String name = call.name;
            if (name == null) {
                kept.add(call.move ? AsRecorded.UNREADABLE_MOVE : AsRecorded.UNKNOWN_CALL);
            } else if (call.rewrites) {
                int at = call.end - call.length;
                Codec codec = classes.parameters(read.object, name);
                Value arguments =
                        codec == null ? null : arguments(block.payload().slice(at, call.length), name, codec, classes);
                List<Double> times = call.move && arguments != null ? StockMoves.times(name, arguments) : List.of();
                if (codec == null || arguments == null || (call.move && times.isEmpty())) {
                    kept.add(AsRecorded.UNWRITABLE);
                    continue;
                }
                RewritableCall candidate = new RewritableCall(
                        at - BitWriter.packedWidth(call.length),
                        call.end,
                        name,
                        arguments,
                        codec,
                        classes.encoding(),
                        call.move ? clock.read(times) : null);
                if (!candidate.survivesWriting()) {
                    kept.add(AsRecorded.UNWRITABLE);
                    continue;
                }
                rewritable.add(candidate);
                if (call.move && StockMoves.mayHideMoves(arguments, times.get(0))) {
                    kept.add(AsRecorded.EARLIER_MOVES);
                }
            }
        }
        return new ClientScript.Part(block, rewritable, kept);
    }

    /** Null if the codec does not read exactly these bits. */
    private static @Nullable Value arguments(Bits bits, String name, Codec codec, Classes classes) {
        try {
            BitReader in = new BitReader(bits);
            Value arguments = codec.read(in, name, classes.encoding());
            return in.hasRemaining() ? null : arguments;
        } catch (WireException e) {
            return null;
        }
    }
}
