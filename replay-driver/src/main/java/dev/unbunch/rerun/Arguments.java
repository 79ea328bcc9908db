package dev.unbunch.rerun;

import dev.unbunch.actor.ObjectRef;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;

/** Replaces the object references and the movement timestamps among the arguments of calls. */
record Arguments(LongUnaryOperator guids, DoubleUnaryOperator timestamps) {
    /** As the engine's older move RPCs name it, and as the packed one's parts do. */
    private static final Pattern TIME = Pattern.compile("(?i)(Old)?TimeStamp.*|(?-i)time");

    static boolean holdAnythingToRewrite(String rpc, Value arguments) {
        return !new Arguments(guid -> guid + 2, time -> time + 1)
                .rewrite(rpc, arguments)
                .equals(arguments);
    }

    Value rewrite(String rpc, Value arguments) {
        return rewrite("", arguments, rpc.contains("Move"));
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
        boolean time = move && TIME.matcher(name).matches();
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
