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

/** The calls of a recorded client that have something to rewrite, whether a schema or the engine's own classes name them. */
final class RecordedCalls {
    /** A block is known by its packet, its object and its bits, since its reading may come after its bunch. */
    private record Place(long packet, long subobject, Bits payload) {}

    private record Call(int start, int end, String name, Value arguments, ReplicatedObject object) {}

    private final Map<Place, List<Call>> calls = new HashMap<>();

    void note(ObjectUpdate update) {
        List<Call> found = new ArrayList<>(0);
        for (MemberValue call : update.reading().calls()) {
            String name = call.name();
            Value arguments = call.value();
            if (name != null && arguments != null && Arguments.holdAnythingToRewrite(name, arguments)) {
                int at = call.bits().offsetIn(update.payload());
                int length = call.bits().length();
                found.add(new Call(at - BitWriter.packedWidth(length), at + length, name, arguments, update.object()));
            }
        }
        if (!found.isEmpty()) {
            calls.put(
                    new Place(
                            update.arrival().number(),
                            update.object().subobject(),
                            update.payload().copy()),
                    found);
        }
    }

    /** Those of one block, once the connection has ended and its release is as well known as it will be. */
    List<RewritableCall> of(long packet, ContentBlock block, Classes classes) {
        List<RewritableCall> rewritable = new ArrayList<>(0);
        for (Call call : calls.getOrDefault(new Place(packet, block.subobject().guid(), block.payload()), List.of())) {
            Codec codec = classes.parameters(call.object, call.name);
            RewritableCall candidate = codec == null
                    ? null
                    : new RewritableCall(call.start, call.end, call.name, call.arguments, codec, classes.encoding());
            if (candidate != null && candidate.survivesWriting()) {
                rewritable.add(candidate);
            }
        }
        return rewritable;
    }
}
