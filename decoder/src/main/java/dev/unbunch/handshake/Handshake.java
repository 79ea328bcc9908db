package dev.unbunch.handshake;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.HandshakeFormat;
import org.jspecify.annotations.Nullable;

/**
 * What follows the prefix in a handshake packet.
 *
 * @param restart whether this belongs to the exchange that moves a connection to a new address
 * @param terms what the sender speaks; {@link Terms#ORIGINAL} in version 0
 * @param counter the client's count of its handshake packets, which the server echoes
 * @param timestamp the server's uptime in a Challenge and Response, 0 in an Initial and -1 in an Ack
 * @param originalCookie in a RestartResponse, the cookie of the connection to be continued
 * @param padding random bytes, and whatever a game adds after the cookie
 */
public record Handshake(
        HandshakeType type,
        boolean restart,
        Terms terms,
        int counter,
        boolean secretId,
        double timestamp,
        Cookie cookie,
        Cookie originalCookie,
        Bits padding) {

    /**
     * The versions and features that one side offers.
     *
     * @param checksum the sender's network checksum
     * @param features bit 0 is set when the sender replicates with Iris
     */
    public record Terms(int minVersion, int version, int checksum, int features) {
        public static final Terms ORIGINAL = new Terms(0, 0, 0, 0);

        public boolean usesIris() {
            return (features & 1) != 0;
        }
    }

    /** Well above any release, so that a newer engine is still recognised, yet low enough to reject other data. */
    public static final int HIGHEST_VERSION = 8;

    /** Reads from the bit after the handshake bit up to the terminator. */
    public static Handshake read(BitReader in, Direction direction, HandshakeFormat format) {
        Handshake handshake = format.version() == 0 ? readOriginal(in, direction, format) : readVersioned(in, format);
        if (!handshake.isConsistent()) {
            throw in.error("the timestamp and cookie do not fit a handshake " + handshake.type);
        }
        return handshake;
    }

    private static Handshake readOriginal(BitReader in, Direction direction, HandshakeFormat format) {
        boolean restart = format != HandshakeFormat.V0_NO_RESTART && in.bit("restart");
        if (restart && !in.hasRemaining()) {
            return new Handshake(
                    HandshakeType.RESTART_REQUEST,
                    true,
                    Terms.ORIGINAL,
                    0,
                    false,
                    0,
                    Cookie.ZERO,
                    Cookie.ZERO,
                    Bits.EMPTY);
        }
        boolean secretId = in.bit("secret id");
        double timestamp = format == HandshakeFormat.V0_DOUBLE ? in.float64("timestamp") : in.float32("timestamp");
        Cookie cookie = readCookie(in, "cookie");
        Cookie original = Cookie.ZERO;
        HandshakeType type;
        if (timestamp <= 0) {
            type = timestamp == 0 ? HandshakeType.INITIAL : HandshakeType.ACK;
        } else if (restart && in.remaining() >= Cookie.WIDTH) {
            type = HandshakeType.RESTART_RESPONSE;
            original = readCookie(in, "original cookie");
        } else {
            type = direction.fromServer() ? HandshakeType.CHALLENGE : HandshakeType.RESPONSE;
        }
        return new Handshake(type, restart, Terms.ORIGINAL, 0, secretId, timestamp, cookie, original, readPadding(in));
    }

    private static Handshake readVersioned(BitReader in, HandshakeFormat format) {
        boolean restart = in.bit("restart");
        int minVersion = in.uint("minimum version", 8);
        int version = in.uint("version", 8);
        if (version < 1 || version > HIGHEST_VERSION || minVersion > version) {
            throw in.error("handshake versions " + minVersion + " to " + version + " do not exist");
        }
        int id = in.uint("type", 8);
        HandshakeType type = HandshakeType.of(id);
        if (type == null) {
            throw in.error("handshake packet type " + id + " does not exist");
        }
        in.note(type);
        int counter = in.uint("counter", 8);
        int checksum = version >= 2 ? (int) in.unsigned("network checksum", 32) : 0;
        int features = sendsFeatures(version, format) ? in.uint("features", 16) : 0;
        Terms terms = new Terms(minVersion, version, checksum, features);
        if (!type.hasCookie()) {
            return new Handshake(type, restart, terms, counter, false, 0, Cookie.ZERO, Cookie.ZERO, readPadding(in));
        }
        boolean secretId = in.bit("secret id");
        double timestamp = in.float64("timestamp");
        Cookie cookie = readCookie(in, "cookie");
        Cookie original = type == HandshakeType.RESTART_RESPONSE ? readCookie(in, "original cookie") : Cookie.ZERO;
        return new Handshake(type, restart, terms, counter, secretId, timestamp, cookie, original, readPadding(in));
    }

    private static boolean sendsFeatures(int version, HandshakeFormat format) {
        return version >= 4 || (version >= 2 && format.hasFeatures());
    }

    private static Cookie readCookie(BitReader in, String field) {
        return new Cookie(in.bits(field, Cookie.WIDTH));
    }

    private static Bits readPadding(BitReader in) {
        return in.hasRemaining() ? in.bits("padding", in.remaining()).copy() : Bits.EMPTY;
    }

    /** Nothing else marks the layout of a handshake, so the timestamp is what tells a right reading from a wrong one. */
    private boolean isConsistent() {
        return switch (type) {
            case INITIAL -> timestamp == 0 && cookie.isZero();
            case CHALLENGE, RESPONSE, RESTART_RESPONSE -> timestamp > 1e-6 && timestamp < 1e11;
            case ACK -> timestamp == -1;
            case RESTART_REQUEST, VERSION_UPGRADE -> true;
        };
    }

    public void write(BitWriter out, HandshakeFormat format) {
        if (format != HandshakeFormat.V0_NO_RESTART) {
            out.bit(restart);
        }
        if (format.version() > 0) {
            out.uint(terms.minVersion, 8)
                    .uint(terms.version, 8)
                    .uint(type.id(), 8)
                    .uint(counter, 8);
            if (terms.version >= 2) {
                out.int32(terms.checksum);
            }
            if (sendsFeatures(terms.version, format)) {
                out.uint(terms.features, 16);
            }
        }
        if (type.hasCookie()) {
            out.bit(secretId);
            if (format.version() > 0 || format == HandshakeFormat.V0_DOUBLE) {
                out.float64(timestamp);
            } else {
                out.float32((float) timestamp);
            }
            out.bits(cookie.bits());
        }
        if (type == HandshakeType.RESTART_RESPONSE) {
            out.bits(originalCookie.bits());
        }
        out.bits(padding);
    }

    /** The cookie of the connection that this packet claims to continue or establish, if it names one. */
    public @Nullable Cookie connectionCookie() {
        return switch (type) {
            case RESTART_RESPONSE -> originalCookie;
            case RESPONSE, ACK -> cookie;
            default -> null;
        };
    }
}
