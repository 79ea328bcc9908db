package dev.unbunch.packet;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bits.WireFault;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.handshake.SteamAuth;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.HandshakeFormat;
import dev.unbunch.profile.Layer;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Wrapper;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a UDP payload into a {@link Packet}, and back. */
public final class PacketCodec {
    /** An idle byte of encryption, an idle bit of compression, and the handler's own flag. */
    private static final int MAX_FLAG_BITS = 10;

    private PacketCodec() {}

    public static Packet read(Datagram datagram, Direction direction, Profile profile) {
        return read(new BitReader(datagram.payload()), datagram.isCut(), direction, profile);
    }

    /**
     * Reads as deep as the bits allow. It never throws: a fault is a kind of packet.
     *
     * @param cut whether the end of the payload, and with it the terminator, is missing
     */
    public static Packet read(BitReader in, boolean cut, Direction direction, Profile profile) {
        boolean isHandshake = false;
        PacketHeader header = null;
        try {
            Wrapper wrapper = profile.wrapper(direction);
            if (wrapper.headBytes() > 0) {
                in.bits("wrapper", wrapper.headBytes() * 8L);
            }
            boolean handled = profile.handshake() != HandshakeFormat.NONE;
            // A missing terminator is reported only after the header, which is still of use to the sequence.
            String missing = cut ? null : trimOuterTerminator(in, wrapper);
            Prefix prefix = Prefix.read(in, profile);
            isHandshake = handled && in.bit("handshake");
            if (isHandshake) {
                requireTerminator(in, missing);
                in.begin("handshake");
                Handshake handshake = Handshake.read(in, direction, profile.handshake());
                in.end();
                return new Packet.Greeting(prefix, handshake);
            }
            int authFlags =
                    profile.isOpaque() || !profile.layers().isEmpty() ? flagsBeforeSteamAuth(in.rest(), cut) : 0;
            if (authFlags > 0) {
                in.uint("layer flags", authFlags);
                if (cut) {
                    return new Packet.Cut(true, null);
                }
                in.begin("SteamAuth");
                SteamAuth message = SteamAuth.read(in);
                in.end();
                return new Packet.Authentication(prefix, message);
            }
            if (profile.isOpaque() || isLayerActive(in, profile)) {
                in.bits("encrypted or compressed", in.remaining());
                return new Packet.Opaque(prefix);
            }
            if (handled && !cut && missing == null) {
                missing = trimInnerTerminator(in);
            }
            header = PacketHeader.read(in, direction, profile);
            requireTerminator(in, missing);
            Packet.Data data = readRecords(in, prefix, header, direction, profile);
            return cut ? new Packet.Cut(false, header) : data;
        } catch (WireException e) {
            return cut
                    ? new Packet.Cut(isHandshake, header)
                    : new Packet.Damaged(isHandshake, header, e.bitOffset(), e.reason(), e.fault());
        }
    }

    /** The bits between the wrapper and a data packet's first layer: the magic, the ids and the handshake bit. */
    public static int leadBits(Profile profile) {
        return profile.magic().length() + (profile.handshake().hasIds() ? Prefix.ID_BITS : 0) + 1;
    }

    /** Where the bit that marks a handshake packet stands in a datagram; -1 if the profile has no handshake. */
    public static int handshakeBit(Direction direction, Profile profile) {
        return profile.handshake() == HandshakeFormat.NONE
                ? -1
                : Byte.SIZE * profile.wrapper(direction).headBytes() + leadBits(profile) - 1;
    }

    /** The bits of a decoded data packet that follow its last bunch: the terminators, the filling and any wrapper. */
    public static int paddingBits(Bits payload, Direction direction, Profile profile) {
        BitReader in = new BitReader(payload);
        boolean inner = trimOuterTerminator(in, profile.wrapper(direction)) == null
                && profile.handshake() != HandshakeFormat.NONE;
        return payload.length() - in.remaining() + (inner ? 1 : 0);
    }

    private static @Nullable String trimOuterTerminator(BitReader in, Wrapper wrapper) {
        in.trimEnd("wrapper", wrapper.tailBytes() * 8);
        int terminator = in.rest().terminator(0);
        if (terminator < 0) {
            return "the last byte is zero, so there is no terminator";
        }
        in.trimEnd("terminator", in.remaining() - terminator);
        return null;
    }

    private static @Nullable String trimInnerTerminator(BitReader in) {
        if (!in.hasRemaining() || !in.rest().get(in.remaining() - 1)) {
            return "the inner terminator is missing";
        }
        in.trimEnd("inner terminator", 1);
        return null;
    }

    private static void requireTerminator(BitReader in, @Nullable String missing) {
        if (missing != null) {
            throw new WireException(in.position() + Math.max(0, in.remaining() - 1), missing, WireFault.NO_TERMINATOR);
        }
    }

    /** How many bits of idle flags and one set flag stand before a SteamAuth message; 0 if there is none. */
    private static int flagsBeforeSteamAuth(Bits rest, boolean cut) {
        int flags = rest.length() <= Byte.SIZE
                ? Long.SIZE
                : Long.numberOfTrailingZeros(rest.peek(0, Math.min(MAX_FLAG_BITS, rest.length()))) + 1;
        if (flags > MAX_FLAG_BITS) {
            return 0;
        }
        Bits content = rest.slice(flags, rest.length() - flags);
        return (cut ? SteamAuth.startsRequest(content) : SteamAuth.fits(content)) ? flags : 0;
    }

    private static boolean isLayerActive(BitReader in, Profile profile) {
        List<Layer> layers = profile.layers();
        for (int i = 0; i < layers.size(); i++) {
            if (in.uint("layer active", layers.get(i).width()) != 0) {
                return true;
            }
        }
        return false;
    }

    private static Packet.Data readRecords(
            BitReader in, Prefix prefix, PacketHeader header, Direction direction, Profile profile) {
        boolean ackRecords = !profile.has(Gate.ACK_HISTORY);
        List<AckRecord> acks = ackRecords ? new ArrayList<>() : List.of();
        List<Bunch> bunches = new ArrayList<>(4);
        while (in.hasRemaining()) {
            if (ackRecords && in.bit("is ack")) {
                acks.add(AckRecord.read(in, direction, profile));
            } else {
                bunches.add(Bunch.read(in, profile));
            }
        }
        return new Packet.Data(prefix, header, acks, bunches);
    }

    public static Bits write(Packet.Greeting packet, Profile profile) {
        Direction direction = packet.handshake().type().direction();
        BitWriter out = start(packet.prefix(), direction, profile).bit(true);
        packet.handshake().write(out, profile.handshake());
        return finish(out, direction, profile);
    }

    /** SteamAuth is taken to be the profile's innermost layer. */
    public static Bits write(Packet.Authentication packet, Direction direction, Profile profile) {
        BitWriter out = start(packet.prefix(), direction, profile).bit(false);
        profile.layers().subList(0, profile.layers().size() - 1).forEach(layer -> out.uint(0, layer.width()));
        packet.message().write(out.bit(true));
        return finish(out, direction, profile);
    }

    /** Writes a data packet with every layer idle. A wrapper's content is not known, so it is written as zeros. */
    public static Bits write(Packet.Data packet, Direction direction, Profile profile) {
        BitWriter out = start(packet.prefix(), direction, profile);
        boolean handled = profile.handshake() != HandshakeFormat.NONE;
        if (handled) {
            out.bit(false);
        }
        for (Layer layer : profile.layers()) {
            out.uint(0, layer.width());
        }
        packet.header().write(out, direction, profile);
        for (AckRecord ack : packet.acks()) {
            ack.write(out.bit(true), direction, profile);
        }
        for (Bunch bunch : packet.bunches()) {
            if (!profile.has(Gate.ACK_HISTORY)) {
                out.bit(false);
            }
            bunch.write(out, profile);
        }
        if (handled) {
            out.bit(true);
        }
        return finish(out, direction, profile);
    }

    private static BitWriter start(Prefix prefix, Direction direction, Profile profile) {
        BitWriter out =
                new BitWriter().bits(Bits.of(new byte[profile.wrapper(direction).headBytes()]));
        prefix.write(out, profile);
        return out;
    }

    private static Bits finish(BitWriter out, Direction direction, Profile profile) {
        byte[] tail = new byte[profile.wrapper(direction).tailBytes()];
        return out.bit(true).alignToByte().bits(Bits.of(tail)).toBits();
    }
}
