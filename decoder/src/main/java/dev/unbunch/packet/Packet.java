package dev.unbunch.packet;

import dev.unbunch.api.Internal;
import dev.unbunch.bits.WireFault;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.handshake.SteamAuth;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one datagram of a connection turned out to hold. */
public sealed interface Packet {
    /** The header of a data packet, if that much could be read. */
    default @Nullable PacketHeader header() {
        return null;
    }

    default boolean isHandshake() {
        return false;
    }

    /** A packet of the stateless handshake. */
    record Greeting(Prefix prefix, Handshake handshake) implements Packet {
        @Override
        public boolean isHandshake() {
            return true;
        }
    }

    /** A packet of the SteamAuth handler. It has no number, and counts with the handshake. */
    @Internal
    record Authentication(Prefix prefix, SteamAuth message) implements Packet {
        @Override
        public boolean isHandshake() {
            return true;
        }
    }

    /** A data packet whose bunches end exactly on the terminator. */
    record Data(Prefix prefix, PacketHeader header, List<AckRecord> acks, List<Bunch> bunches) implements Packet {}

    /** A data packet behind an active encryption or compression layer. */
    record Opaque(Prefix prefix) implements Packet {}

    /** A packet whose end the capture's snap length removed. */
    record Cut(boolean isHandshake, @Nullable PacketHeader header) implements Packet {}

    /** A packet that breaks the format at {@code bitOffset} of the UDP payload. */
    record Damaged(
            boolean isHandshake,
            @Nullable PacketHeader header,
            int bitOffset,
            String reason,
            @Internal WireFault fault) implements Packet {
        @Internal
        public Damaged {}

        public Damaged(boolean isHandshake, @Nullable PacketHeader header, int bitOffset, String reason) {
            this(isHandshake, header, bitOffset, reason, WireFault.MALFORMED);
        }
    }
}
