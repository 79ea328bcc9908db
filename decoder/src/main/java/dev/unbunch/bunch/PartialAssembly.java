package dev.unbunch.bunch;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Name;
import org.jspecify.annotations.Nullable;

/** The fragments of one bunch, collected so far. */
final class PartialAssembly {
    private static final int FROM_FIRST = Bunch.OPEN | Bunch.RELIABLE;
    private static final int FROM_LAST = Bunch.PAUSED | Bunch.MUST_BE_MAPPED;

    private final int firstFlags;
    private final @Nullable Name channelName;
    private BitWriter payload = new BitWriter(0);
    private long lastNumber;
    private int fragments;

    PartialAssembly(Bunch initial) {
        firstFlags = initial.flags();
        channelName = initial.channelName();
    }

    boolean isReliable() {
        return (firstFlags & Bunch.RELIABLE) != 0;
    }

    int fragments() {
        return fragments;
    }

    int bytes() {
        return payload.length() / 8;
    }

    /** Unreliable fragments are numbered by their packet, and two of them can share one. */
    boolean isContinuedBy(Bunch fragment, long number) {
        return fragment.isReliable() == isReliable()
                && (number == lastNumber + 1 || (number == lastNumber && !isReliable()));
    }

    /** Adds a fragment, or says which rule forbids it. */
    @Nullable
    BunchFault add(Bunch fragment, long number, int maxBytes) {
        lastNumber = number;
        fragments++;
        boolean last = fragment.is(Bunch.PARTIAL_FINAL);
        if (fragment.is(Bunch.HAS_EXPORTS)) {
            // Exports were read on arrival and add no bits.
            return last ? BunchFault.FINAL_HAS_EXPORTS : null;
        }
        if (fragment.is(Bunch.PARTIAL_CUSTOM_EXPORTS_FINAL)) {
            // All so far was a block of network tokens, which is not part of the bunch.
            payload = new BitWriter(0);
            return null;
        }
        int length = fragment.payload().length();
        if (!last && length % 8 != 0) {
            return fragments == 1 ? BunchFault.INITIAL_NOT_BYTE_ALIGNED : BunchFault.NOT_BYTE_ALIGNED;
        }
        if (payload.length() + length > maxBytes * 8) {
            return BunchFault.TOO_LARGE;
        }
        payload.bits(fragment.payload());
        return null;
    }

    Bunch complete(Bunch last) {
        int flags = (firstFlags & FROM_FIRST) | (last.flags() & FROM_LAST);
        return new Bunch(last.channel(), flags, last.closeReason(), last.sequence(), channelName, payload.toBits());
    }
}
