package dev.unbunch.obstacle;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.profile.Layer;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Wrapper;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Names the layer behind a connection's unreadable packets, from all of them together. Each kind of layer leaves another
 * number of bits between its flag and whole bytes, so a packet seldom fits two.
 */
public final class OpaquePackets {
    /** Where compression may start if no clear packet has shown the layers: first, or behind idle flags. */
    private static final int[] UNSEEN_OFFSETS = {0, 1, 2, Byte.SIZE};

    /** One kind of layer, behind {@code offset} bits of idle layers. */
    private static final class Candidate {
        final int offset;
        final LayerRecogniser recogniser;
        long active;
        long fitting;

        Candidate(int offset, LayerRecogniser recogniser) {
            this.offset = offset;
            this.recogniser = recogniser;
        }

        void see(Bits content, Direction direction) {
            if (content.length() > offset && content.peek(0, Math.min(offset, Bits.MAX_PEEK)) == 0) {
                Bits layer = content.slice(offset, content.length() - offset);
                if (recogniser.isActive(layer)) {
                    active++;
                    fitting += recogniser.fits(layer, direction) ? 1 : 0;
                }
            }
        }
    }

    private List<Candidate> candidates = List.of();
    private long packets;
    private long whole;

    /** The few others may be damaged. A cipher with no tag differs from GCM only in its smallest packets, so they must be few. */
    static boolean isNearlyAll(long part, long all) {
        return part * 100 >= all * 99;
    }

    /** Takes a data packet that {@link PacketCodec} found to be opaque in that profile. */
    public void add(Datagram datagram, Direction direction, Profile profile) {
        if (packets++ == 0) {
            candidates = candidatesIn(profile);
        }
        // The end of a cut packet is unknown, and with it the size that every layer is told by.
        if (datagram.isCut()) {
            return;
        }
        whole++;
        Wrapper wrapper = profile.wrapper(direction);
        int start = Byte.SIZE * wrapper.headBytes() + PacketCodec.leadBits(profile);
        int end = datagram.payload().terminator(wrapper.tailBytes());
        if (end > start) {
            Bits content = datagram.payload().slice(start, end - start);
            for (Candidate candidate : candidates) {
                candidate.see(content, direction);
            }
        }
    }

    /** Encryption is always the outermost layer. Compression may be any that has a flag bit. */
    private static List<Candidate> candidatesIn(Profile profile) {
        List<Layer> layers = profile.layers();
        Layer outermost = layers.isEmpty() ? null : layers.get(0);
        List<Candidate> candidates = new ArrayList<>();
        if (outermost != Layer.FLAG_BYTE) {
            candidates.add(new Candidate(0, new AesBitForm()));
            candidates.add(new Candidate(0, new DtlsLayer()));
        }
        if (outermost != Layer.FLAG_BIT) {
            candidates.add(new Candidate(0, new AesByteForm(outermost != null)));
        }
        if (outermost == null) {
            IntStream.of(UNSEEN_OFFSETS).forEach(offset -> candidates.add(new Candidate(offset, new OodleLayer())));
        }
        int offset = 0;
        for (Layer layer : layers) {
            if (layer == Layer.FLAG_BIT) {
                candidates.add(new Candidate(offset, new OodleLayer()));
            }
            offset += layer.width();
        }
        return candidates;
    }

    /** Null if every packet could be read. */
    public @Nullable Obstacle obstacle() {
        LayerRecogniser proven = proven();
        return proven != null ? proven.verdict() : packets == 0 ? null : Obstacle.UNKNOWN;
    }

    /** Null unless the obstacle is compression. */
    public @Nullable Compression compression() {
        return proven() instanceof OodleLayer oodle ? oodle.compression() : null;
    }

    /** The layer must fit nearly all packets in which it is active, and those must be most of the unreadable ones. */
    private @Nullable LayerRecogniser proven() {
        for (Candidate candidate : candidates) {
            if (candidate.fitting * 2 > whole
                    && isNearlyAll(candidate.fitting, candidate.active)
                    && candidate.recogniser.verdict() != null) {
                return candidate.recogniser;
            }
        }
        return null;
    }
}
