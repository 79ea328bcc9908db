package dev.unbunch.bunch;

import dev.unbunch.bits.Bits;
import dev.unbunch.bits.Name;
import java.util.ArrayList;
import java.util.List;

/** Cuts a bunch into fragments that each fit a packet: the inverse of what {@link ChannelSequencer} assembles. */
public final class BunchSplitter {
    private BunchSplitter() {}

    /**
     * Returns the bunches to send, without channel sequences.
     *
     * @param exports export sections to send ahead of the payload, each at most {@code maxPayloadBits} long
     */
    public static List<Bunch> split(Bunch whole, List<Bits> exports, int maxPayloadBits) {
        Bits payload = whole.payload();
        if (exports.isEmpty() && payload.length() <= maxPayloadBits) {
            return List.of(whole);
        }
        List<Bits> pieces = new ArrayList<>(exports);
        int step = maxPayloadBits & ~7;
        int at = 0;
        do {
            pieces.add(payload.slice(at, Math.min(step, payload.length() - at)));
            at += step;
        } while (at < payload.length());

        List<Bunch> fragments = new ArrayList<>();
        for (int i = 0; i < pieces.size(); i++) {
            boolean last = i == pieces.size() - 1;
            int flags = Bunch.PARTIAL | (whole.flags() & (Bunch.RELIABLE | Bunch.PAUSED));
            flags |= i < exports.size() ? Bunch.HAS_EXPORTS : whole.flags() & Bunch.MUST_BE_MAPPED;
            flags |= i == 0 ? Bunch.PARTIAL_INITIAL | (whole.flags() & Bunch.OPEN) : 0;
            flags |= last ? Bunch.PARTIAL_FINAL : 0;
            Name name = (flags & (Bunch.RELIABLE | Bunch.OPEN)) != 0 ? whole.channelName() : null;
            fragments.add(new Bunch(whole.channel(), flags, last ? whole.closeReason() : null, 0, name, pieces.get(i)));
        }
        return fragments;
    }
}
