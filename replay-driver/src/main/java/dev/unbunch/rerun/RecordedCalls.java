package dev.unbunch.rerun;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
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
    /** A block is known by its packet, its object and its bits, since its reading may come after its bunch. */
    private record Place(long packet, long subobject, Bits payload) {}

    private final Map<Place, ObjectCalls> blocks = new HashMap<>();
    private final Map<Long, MovementClock> clocks = new HashMap<>();

    /** {@code name} and {@code arguments} are null where they are not known. */
    private record Call(
            int start,
            int end,
            @Nullable String name,
            @Nullable Value arguments) {}

    private record ObjectCalls(ReplicatedObject object, List<Call> calls) {}

    void note(ObjectUpdate update) {
        List<Call> calls = new ArrayList<>(1);
        for (MemberValue call : update.reading().calls()) {
            int at = call.bits().offsetIn(update.payload());
            int length = call.bits().length();
            if (length > 0) {
                calls.add(new Call(at - BitWriter.packedWidth(length), at + length, call.name(), call.value()));
            }
        }
        if (!update.reading().calls().isEmpty()) {
            blocks.put(
                    new Place(
                            update.arrival().number(),
                            update.object().subobject(),
                            update.payload().copy()),
                    new ObjectCalls(update.object(), calls));
        }
    }

    /**
     * What to do with one block of an actor. Blocks are asked for in order, once the connection has ended and its release
     * is as well known as it will be.
     */
    ClientScript.Part part(long packet, long actor, ContentBlock block, Classes classes) {
        ObjectCalls read = blocks.get(new Place(packet, block.subobject().guid(), block.payload()));
        if (read == null) {
            return new ClientScript.Part(block, List.of(), List.of(AsRecorded.UNKNOWN_CALL));
        }
        List<RewritableCall> rewritable = new ArrayList<>(0);
        List<AsRecorded> kept = new ArrayList<>(0);
        for (Call call : read.calls) {
            String name = call.name;
            Value arguments = call.arguments;
            boolean move = StockMoves.isMove(read.object, name);
            if (name == null || arguments == null) {
                kept.add(move ? AsRecorded.UNREADABLE_MOVE : AsRecorded.UNKNOWN_CALL);
                continue;
            }
            List<Double> times = move ? StockMoves.times(name, arguments) : List.of();
            if (move && times.isEmpty()) {
                kept.add(AsRecorded.UNREADABLE_MOVE);
            } else if (move || Arguments.holdAnythingToRewrite(name, arguments)) {
                Codec codec = classes.parameters(read.object, name);
                MovementClock.Reading clock = move
                        ? clocks.computeIfAbsent(actor, unused -> new MovementClock())
                                .read(times)
                        : null;
                RewritableCall candidate = codec == null
                        ? null
                        : new RewritableCall(call.start, call.end, name, arguments, codec, classes.encoding(), clock);
                if (candidate == null || !candidate.survivesWriting()) {
                    kept.add(AsRecorded.UNWRITABLE);
                    continue;
                }
                rewritable.add(candidate);
                if (move && StockMoves.mayHideMoves(arguments, times.get(0))) {
                    kept.add(AsRecorded.EARLIER_MOVES);
                }
            }
        }
        return new ClientScript.Part(block, rewritable, kept);
    }
}
