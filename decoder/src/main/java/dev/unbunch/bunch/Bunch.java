package dev.unbunch.bunch;

import static java.util.Objects.requireNonNull;

import dev.unbunch.api.Internal;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.Name;
import dev.unbunch.bits.WireException;
import dev.unbunch.bits.WireFault;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import org.jspecify.annotations.Nullable;

/**
 * A bunch, or a fragment of one.
 *
 * @param flags a sum of the constants of this class
 * @param closeReason set if, and only if, the bunch closes its channel
 * @param sequence the channel sequence of a reliable bunch, otherwise 0
 * @param channelName the channel's type, which only reliable and opening bunches send
 */
public record Bunch(
        int channel,
        int flags,
        @Nullable CloseReason closeReason,
        int sequence,
        @Nullable Name channelName,
        Bits payload) {

    public static final int OPEN = 1;
    public static final int PAUSED = 1 << 1;
    public static final int RELIABLE = 1 << 2;
    public static final int HAS_EXPORTS = 1 << 3;
    public static final int MUST_BE_MAPPED = 1 << 4;
    public static final int PARTIAL = 1 << 5;
    public static final int PARTIAL_INITIAL = 1 << 6;
    public static final int PARTIAL_CUSTOM_EXPORTS_FINAL = 1 << 7;
    public static final int PARTIAL_FINAL = 1 << 8;

    /** The stock engine's channel sequences wrap here. */
    public static final int SEQUENCE_LIMIT = 1024;

    /** The bound of the channel index before it was packed. */
    private static final int LEGACY_CHANNEL_LIMIT = 10_240;

    // The flags that stand in a row, in the order of their constants.
    private static final String[] FROM_PAUSED = {"replication paused", "reliable"};
    private static final String[] FROM_EXPORTS = {"has exports", "has must-be-mapped GUIDs", "partial"};

    /** A bunch that does not close its channel and has no sequence yet. */
    public static Bunch of(int channel, ChannelType type, int flags, Bits payload) {
        return new Bunch(channel, flags, null, 0, (flags & (OPEN | RELIABLE)) != 0 ? type.wireName() : null, payload);
    }

    public boolean is(int flag) {
        return (flags & flag) != 0;
    }

    public boolean opens() {
        return is(OPEN);
    }

    public boolean closes() {
        return closeReason != null;
    }

    public boolean isReliable() {
        return is(RELIABLE);
    }

    public boolean isPartial() {
        return is(PARTIAL);
    }

    public Bunch closing(CloseReason reason) {
        return new Bunch(channel, flags, reason, sequence, channelName, payload);
    }

    public Bunch withSequence(int number) {
        return withSequence(number, Profile.STOCK_SEQUENCE_BITS);
    }

    /** With the low {@code bits} of that number. */
    @Internal
    public Bunch withSequence(int number, int bits) {
        return new Bunch(channel, flags, closeReason, number & ((1 << bits) - 1), channelName, payload);
    }

    /** A whole bunch that was received, ready to be sent again: without its sequence, and without exports. */
    public Bunch forwarded(boolean reliable) {
        int kept = (flags & (OPEN | PAUSED | MUST_BE_MAPPED)) | (reliable ? RELIABLE : 0);
        ChannelType type = channel == ChannelType.CONTROL_INDEX ? ChannelType.CONTROL : ChannelType.ACTOR;
        return new Bunch(channel, kept, closeReason, 0, reliable || opens() ? type.wireName() : null, payload);
    }

    public Bunch withPayload(Bits bits) {
        return new Bunch(channel, flags, closeReason, sequence, channelName, bits);
    }

    public static Bunch read(BitReader in, Profile profile) {
        in.begin("bunch");
        in.begin("header");
        int flags = 0;
        CloseReason closeReason = null;
        if (in.bit("control")) {
            flags |= flag(in, "open", OPEN);
            if (in.bit("close")) {
                closeReason = new CloseReason(
                        profile.has(Gate.CLOSE_REASON)
                                ? in.bounded("close reason", CloseReason.LIMIT)
                                : in.uint("dormant", 1));
                in.note(closeReason);
            }
        }
        flags |= in.flags(FROM_PAUSED) * PAUSED;
        int channel = profile.has(Gate.PACKED_CHANNEL_INDEX)
                ? in.packed("channel index")
                : in.bounded("channel index", LEGACY_CHANNEL_LIMIT);
        if (channel >= profile.limits().maxChannels()) {
            throw new WireException(
                    in.position(),
                    "channel index " + channel + " is beyond the limit of "
                            + profile.limits().maxChannels(),
                    WireFault.CHANNEL_INDEX);
        }
        flags |= in.flags(FROM_EXPORTS) * HAS_EXPORTS;
        if (profile.has(Gate.EXTRA_BUNCH_BIT)) {
            in.bit("added by the game");
        }
        int sequence = (flags & RELIABLE) != 0 && !profile.has(Gate.INTERNAL_ACK)
                ? in.uint("channel sequence", profile.channelSequenceBits())
                : 0;
        if ((flags & PARTIAL) != 0) {
            flags |= flag(in, "partial initial", PARTIAL_INITIAL);
            if (profile.has(Gate.CUSTOM_EXPORTS)) {
                flags |= flag(in, "partial custom exports final", PARTIAL_CUSTOM_EXPORTS_FINAL);
            }
            flags |= flag(in, "partial final", PARTIAL_FINAL);
        }
        Name channelName = (flags & (RELIABLE | OPEN)) != 0 ? readChannelName(in, profile) : null;
        int length = in.bounded("payload length", profile.maxPacket() * 8);
        in.end();
        if (length > in.remaining()) {
            throw new WireException(
                    in.position(),
                    "payload needs " + length + " bits, but " + in.remaining() + " are left",
                    WireFault.PAYLOAD_OVERRUN);
        }
        Bits payload = in.bits("payload", length);
        in.end();
        return new Bunch(channel, flags, closeReason, sequence, channelName, payload);
    }

    private static int flag(BitReader in, String field, int flag) {
        return in.bit(field) ? flag : 0;
    }

    private static Name readChannelName(BitReader in, Profile profile) {
        if (profile.has(Gate.CHANNEL_NAMES)) {
            return Name.read(in, "channel type", true);
        }
        ChannelType type = ChannelType.ofLegacyId(in.uint("channel type", 3));
        in.note(type);
        return type.wireName();
    }

    public void write(BitWriter out, Profile profile) {
        writeHeader(out, profile);
        out.bits(payload);
    }

    public int headerBits(Profile profile) {
        if (channelName == null
                && !closes()
                && !isPartial()
                && profile.has(Gate.PACKED_CHANNEL_INDEX)
                && !profile.has(Gate.EXTRA_BUNCH_BIT)) {
            // Most bunches are plain updates: six flags, the channel and the length.
            return 6
                    + BitWriter.packedWidth(channel)
                    + BitWriter.boundedWidth(payload.length(), profile.maxPacket() * 8);
        }
        BitWriter header = new BitWriter(8);
        writeHeader(header, profile);
        return header.length();
    }

    private void writeHeader(BitWriter out, Profile profile) {
        out.bit(opens() || closes());
        if (opens() || closes()) {
            out.bit(opens()).bit(closes());
        }
        if (closeReason != null) {
            if (profile.has(Gate.CLOSE_REASON)) {
                out.bounded(closeReason.id(), CloseReason.LIMIT);
            } else {
                out.bit(closeReason.equals(CloseReason.DORMANCY));
            }
        }
        out.bit(is(PAUSED)).bit(isReliable());
        if (profile.has(Gate.PACKED_CHANNEL_INDEX)) {
            out.packed(channel);
        } else {
            out.bounded(channel, LEGACY_CHANNEL_LIMIT);
        }
        out.bit(is(HAS_EXPORTS)).bit(is(MUST_BE_MAPPED)).bit(isPartial());
        if (profile.has(Gate.EXTRA_BUNCH_BIT)) {
            out.bit(false);
        }
        if (isReliable() && !profile.has(Gate.INTERNAL_ACK)) {
            out.uint(sequence, profile.channelSequenceBits());
        }
        if (isPartial()) {
            out.bit(is(PARTIAL_INITIAL));
            if (profile.has(Gate.CUSTOM_EXPORTS)) {
                out.bit(is(PARTIAL_CUSTOM_EXPORTS_FINAL));
            }
            out.bit(is(PARTIAL_FINAL));
        }
        if (isReliable() || opens()) {
            Name name = requireNonNull(channelName, "a reliable or opening bunch names its channel type");
            if (profile.has(Gate.CHANNEL_NAMES)) {
                name.write(out, true);
            } else {
                out.uint(ChannelType.of(name).legacyId(), 3);
            }
        }
        out.bounded(payload.length(), profile.maxPacket() * 8);
    }
}
