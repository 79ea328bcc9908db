package dev.unbunch.driver;

import dev.unbunch.bits.Bits;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.HandshakeFormat;
import dev.unbunch.profile.Profile;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What both ends of a connection are configured with. Times are in nanoseconds.
 *
 * @param checksum the network checksum, which both ends must share
 * @param maxRate the most bytes a second that this end sends on one connection
 * @param timeout how long the peer may be silent
 * @param asksFrameTime whether a client asks for the server's frame time; some reimplementations misread the request
 * @param encryption null if connections stay in the clear
 */
public record DriverSettings(
        Profile profile,
        int checksum,
        int maxRate,
        long timeout,
        boolean asksFrameTime,
        @Nullable Encryption encryption) {
    public static final long SECOND = 1_000_000_000L;

    public DriverSettings {
        boolean joinable = profile.has(Gate.ACK_HISTORY)
                && profile.handshake().version() >= 0
                && profile.handshake() != HandshakeFormat.V0_NO_RESTART
                && !profile.isOpaque();
        if (!joinable && !profile.has(Gate.INTERNAL_ACK)) {
            throw new IllegalArgumentException(
                    "live connections need a readable profile of engine 4.22 or later, with a handshake");
        }
    }

    /** The stock engine's rate and timeout. */
    public static DriverSettings stock(Profile profile, int checksum) {
        return new DriverSettings(profile, checksum, 100_000, 60 * SECOND, false, null);
    }

    public DriverSettings withMaxRate(int bytesPerSecond) {
        return new DriverSettings(profile, checksum, bytesPerSecond, timeout, asksFrameTime, encryption);
    }

    public DriverSettings withTimeout(long nanos) {
        return new DriverSettings(profile, checksum, maxRate, nanos, asksFrameTime, encryption);
    }

    public DriverSettings withChecksum(int other) {
        return new DriverSettings(profile, other, maxRate, timeout, asksFrameTime, encryption);
    }

    public DriverSettings askingFrameTime() {
        return new DriverSettings(profile, checksum, maxRate, timeout, true, encryption);
    }

    /** The profile gains the layer that the framing needs. Null changes nothing. */
    public DriverSettings with(@Nullable Encryption wanted) {
        return wanted == null
                ? this
                : new DriverSettings(
                        wanted.framing().applyTo(profile), checksum, maxRate, timeout, asksFrameTime, wanted);
    }

    Handshake.Terms terms() {
        int version = profile.handshake().version();
        return version == 0
                ? Handshake.Terms.ORIGINAL
                : new Handshake.Terms(Math.min(version, 3), version, checksum, 0);
    }

    /** The 8 to 16 random bytes that hide the length of a versioned handshake packet. */
    Bits padding(Random random) {
        byte[] bytes = new byte[profile.handshake().version() == 0 ? 0 : 8 + random.nextInt(9)];
        random.nextBytes(bytes);
        return Bits.of(bytes);
    }

    /** Hello or Upgrade, which end in the features where the engine has them. */
    ControlMessage withFeatures(MessageType type, Object... values) {
        Stream<Object> features = profile.has(Gate.HELLO_FEATURES) ? Stream.of(0) : Stream.empty();
        return ControlMessage.of(
                type, Stream.concat(Stream.of(values), features).toArray());
    }
}
