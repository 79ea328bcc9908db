package dev.unbunch.rerun;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.codec.Codec;
import dev.unbunch.codec.Encoding;
import dev.unbunch.value.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A recorded call whose arguments name an object or a time, and so must be written anew for another session.
 *
 * @param start where its length stands in its block. The index before that stays, so the class's field count need not
 *     be known.
 * @param end where its arguments end
 * @param clock null unless it is one of the stock moves
 */
record RewritableCall(
        int start,
        int end,
        String name,
        Value arguments,
        Codec codec,
        Encoding encoding,
        MovementClock.@Nullable Reading clock) {
    /** A block's payload with these of its calls rewritten. */
    static Bits rewrite(Bits payload, List<RewritableCall> calls, Function<RewritableCall, Arguments> change) {
        BitWriter out = new BitWriter();
        int at = 0;
        for (RewritableCall call : calls) {
            Bits bits = call.write(change.apply(call).rewrite(call.name, call.arguments));
            out.bits(payload.slice(at, call.start - at)).packed(bits.length()).bits(bits);
            at = call.end;
        }
        return out.bits(payload.slice(at, payload.length() - at)).toBits();
    }

    private Bits write(Value value) {
        BitWriter out = new BitWriter();
        codec.write(out, value, encoding);
        return out.toBits();
    }

    /** Whether a server would read from our writing what it read from the client's. If not, the call is safer left as it is. */
    boolean survivesWriting() {
        try {
            return codec.read(new BitReader(write(arguments)), name, encoding).equals(arguments);
        } catch (WireException e) {
            return false;
        }
    }
}
