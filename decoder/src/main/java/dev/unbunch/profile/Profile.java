package dev.unbunch.profile;

import dev.unbunch.api.Internal;
import dev.unbunch.bits.Bits;
import dev.unbunch.net.Direction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything about a connection's wire format that is not sent: version gates and game-specific departures. */
public final class Profile {
    public static final int NEWEST_NETWORK_VERSION = Release.newest().networkVersion();
    public static final int STOCK_MAX_PACKET = 1024;

    @Internal
    public static final int STOCK_SEQUENCE_BITS = 10;

    private final int networkVersion;
    private final long gates;
    private final HandshakeFormat handshake;
    private final Bits magic;
    private final List<Layer> layers;
    private final boolean opaque;
    private final int extraHeaderBits;
    private final int maxPacket;
    private final int channelSequenceBits;
    private final Wrapper clientWrapper;
    private final Wrapper serverWrapper;
    private final Limits limits;

    private Profile(Builder builder) {
        networkVersion = builder.networkVersion;
        gates = builder.gates;
        handshake = builder.handshake;
        magic = builder.magic;
        layers = builder.layers;
        opaque = builder.opaque;
        extraHeaderBits = builder.extraHeaderBits;
        maxPacket = builder.maxPacket;
        channelSequenceBits = builder.channelSequenceBits;
        clientWrapper = builder.clientWrapper;
        serverWrapper = builder.serverWrapper;
        limits = builder.limits;
    }

    /** The unmodified engine of a release, such as {@code 5.5}. */
    public static Profile engine(String release) {
        return stock(Release.named(release).networkVersion());
    }

    /** The unmodified engine of a network version. */
    public static Profile stock(int networkVersion) {
        return new Builder()
                .networkVersion(networkVersion)
                .handshake(HandshakeFormat.stock(networkVersion))
                .build();
    }

    public int networkVersion() {
        return networkVersion;
    }

    public Release release() {
        return Release.nearest(networkVersion);
    }

    public boolean has(Gate gate) {
        return (gates & gate.mask()) != 0;
    }

    public HandshakeFormat handshake() {
        return handshake;
    }

    /** The bits of {@code net.MagicHeader}, which start every packet. */
    public Bits magic() {
        return magic;
    }

    /** The handler layers between the prefix and the packet header, outermost first. */
    public List<Layer> layers() {
        return layers;
    }

    /** Whether nothing after the prefix of a data packet can be read. */
    public boolean isOpaque() {
        return opaque;
    }

    /** Bits that the game adds between the ack history and the packet info. */
    public int extraHeaderBits() {
        return extraHeaderBits;
    }

    /** The largest datagram in bytes. It sets the width of each bunch's length field. */
    public int maxPacket() {
        return maxPacket;
    }

    /** The width of a reliable bunch's sequence: 10, unless the game has raised {@code MAX_CHSEQUENCE}. */
    public int channelSequenceBits() {
        return channelSequenceBits;
    }

    public Wrapper wrapper(Direction direction) {
        return direction.fromServer() ? serverWrapper : clientWrapper;
    }

    public Limits limits() {
        return limits;
    }

    public Profile with(Gate gate, boolean present) {
        return has(gate) == present ? this : toBuilder().gate(gate, present).build();
    }

    public Builder toBuilder() {
        Builder builder = new Builder();
        builder.networkVersion = networkVersion;
        builder.gates = gates;
        builder.handshake = handshake;
        builder.magic = magic;
        builder.layers = layers;
        builder.opaque = opaque;
        builder.extraHeaderBits = extraHeaderBits;
        builder.maxPacket = maxPacket;
        builder.channelSequenceBits = channelSequenceBits;
        builder.clientWrapper = clientWrapper;
        builder.serverWrapper = serverWrapper;
        builder.limits = limits;
        return builder;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Profile that
                        && networkVersion == that.networkVersion
                        && gates == that.gates
                        && handshake == that.handshake
                        && opaque == that.opaque
                        && extraHeaderBits == that.extraHeaderBits
                        && maxPacket == that.maxPacket
                        && channelSequenceBits == that.channelSequenceBits
                        && magic.equals(that.magic)
                        && layers.equals(that.layers)
                        && clientWrapper.equals(that.clientWrapper)
                        && serverWrapper.equals(that.serverWrapper)
                        && limits.equals(that.limits));
    }

    @Override
    public int hashCode() {
        return (Long.hashCode(gates) * 31 + networkVersion) * 31 + maxPacket;
    }

    /** The profile as a profile file holds it. */
    @Override
    public String toString() {
        return ProfileJson.write(this);
    }

    /** Makes a profile that differs from another. */
    public static final class Builder {
        private int networkVersion;
        private long gates;
        private HandshakeFormat handshake = HandshakeFormat.NONE;
        private Bits magic = Bits.EMPTY;
        private List<Layer> layers = List.of();
        private boolean opaque;
        private int extraHeaderBits;
        private int maxPacket = STOCK_MAX_PACKET;
        private int channelSequenceBits = STOCK_SEQUENCE_BITS;
        private Wrapper clientWrapper = Wrapper.NONE;
        private Wrapper serverWrapper = Wrapper.NONE;
        private Limits limits = Limits.stock(0);

        private Builder() {}

        /** Sets the version, and every gate and limit to that version's. */
        public Builder networkVersion(int version) {
            networkVersion = version;
            limits = Limits.stock(version);
            gates = Gate.maskOf(version);
            return this;
        }

        public Builder gate(Gate gate, boolean present) {
            gates = present ? gates | gate.mask() : gates & ~gate.mask();
            return this;
        }

        public Builder handshake(HandshakeFormat format) {
            handshake = format;
            return this;
        }

        public Builder magic(Bits bits) {
            magic = bits.copy();
            return this;
        }

        public Builder layers(List<Layer> outermostFirst) {
            layers = List.copyOf(outermostFirst);
            return this;
        }

        public Builder opaque(boolean unreadable) {
            opaque = unreadable;
            return this;
        }

        public Builder extraHeaderBits(int bits) {
            extraHeaderBits = bits;
            return this;
        }

        public Builder maxPacket(int bytes) {
            maxPacket = bytes;
            return this;
        }

        public Builder channelSequenceBits(int bits) {
            channelSequenceBits = bits;
            return this;
        }

        public Builder wrapper(Direction direction, Wrapper wrapper) {
            if (direction.fromServer()) {
                serverWrapper = wrapper;
            } else {
                clientWrapper = wrapper;
            }
            return this;
        }

        public Builder limits(Limits newLimits) {
            limits = newLimits;
            return this;
        }

        public Profile build() {
            return new Profile(this);
        }
    }
}
