package dev.unbunch.rerun;

import dev.unbunch.actor.ObjectRef;
import dev.unbunch.layout.BlockContent;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;

/** Replaces the object references and the movement timestamps among the arguments of calls. */
record Arguments(LongUnaryOperator guids, DoubleUnaryOperator timestamps) {
    BlockContent rewrite(BlockContent content) {
        return new BlockContent(
                content.properties(),
                content.fields().stream()
                        .map(call -> new BlockContent.Sent(
                                call.name(),
                                rewrite("", call.value(), call.name().contains("Move"))))
                        .toList());
    }

    /** An object that has no NetGUID yet is sent by its path, in which the outers may have one. */
    ObjectRef rewrite(ObjectRef ref) {
        ObjectRef outer = ref.outer();
        return ref.guid() > ObjectRef.UNASSIGNED
                ? ObjectRef.of(guids.applyAsLong(ref.guid()))
                : new ObjectRef(
                        ref.guid(), ref.flags(), outer == null ? null : rewrite(outer), ref.name(), ref.checksum());
    }

    private Value rewrite(String name, Value value, boolean move) {
        boolean time = move && name.regionMatches(true, 0, "TimeStamp", 0, "TimeStamp".length());
        if (value instanceof Value.Reference reference) {
            return new Value.Reference(rewrite(reference.target()));
        } else if (time && value instanceof Value.Float32 seconds) {
            return new Value.Float32((float) timestamps.applyAsDouble(seconds.value()));
        } else if (time && value instanceof Value.Float64 seconds) {
            return new Value.Float64(timestamps.applyAsDouble(seconds.value()));
        } else if (value instanceof Struct struct) {
            return struct.map(part -> rewrite(part.name(), part.value(), move));
        } else if (value instanceof Value.Array array) {
            return new Value.Array(array.elements().stream()
                    .map(element -> rewrite(name, element, move))
                    .toList());
        }
        return value;
    }
}
