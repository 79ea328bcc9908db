package dev.unbunch.net;

import dev.unbunch.api.Internal;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * An IP address and a UDP port. The address is 128 bits in two halves; IPv4 is held in its IPv4-mapped form.
 */
public record Endpoint(long high, long low, int port) {
    private static final long IPV4_MAPPED = 0xFFFFL << 32;

    public static Endpoint ipv4(int address, int port) {
        return new Endpoint(0, lowOfIpv4(address), port);
    }

    /** The lower half of an IPv4 address's mapped form. The upper half is 0. */
    @Internal
    public static long lowOfIpv4(int address) {
        return IPV4_MAPPED | Integer.toUnsignedLong(address);
    }

    /** From the 4 or 16 bytes of an address, in network order. */
    public static Endpoint of(byte[] address, int port) {
        ByteBuffer bytes = ByteBuffer.wrap(address);
        return address.length == 4 ? ipv4(bytes.getInt(), port) : new Endpoint(bytes.getLong(), bytes.getLong(), port);
    }

    public boolean isIpv4() {
        return high == 0 && (low & 0xFFFFFFFF00000000L) == IPV4_MAPPED;
    }

    /** The 4 or 16 bytes of the address, in network order. */
    public byte[] address() {
        return isIpv4()
                ? ByteBuffer.allocate(4).putInt((int) low).array()
                : ByteBuffer.allocate(16).putLong(high).putLong(low).array();
    }

    public Endpoint withPort(int newPort) {
        return new Endpoint(high, low, newPort);
    }

    /** A well-mixed hash. Clients of one server differ in a few low bits of address and port alone. */
    public long fingerprint() {
        long hash = (high * 0xC2B2AE3D27D4EB4FL + low) * 0x9E3779B97F4A7C15L;
        hash = ((hash ^ (hash >>> 32)) + port) * 0xD6E8FEB86659FD93L;
        return hash ^ (hash >>> 32);
    }

    // Written out because the generated methods are slow to link, and flow lookup calls these for every packet.
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Endpoint that && low == that.low && port == that.port && high == that.high);
    }

    @Override
    public int hashCode() {
        return (int) fingerprint();
    }

    /** {@code 192.0.2.1:7777} or {@code [2001:db8::1]:7777}. */
    @Override
    public String toString() {
        if (isIpv4()) {
            return (low >> 24 & 255) + "." + (low >> 16 & 255) + "." + (low >> 8 & 255) + "." + (low & 255) + ":"
                    + port;
        }
        return "[" + ipv6Text() + "]:" + port;
    }

    /** RFC 5952: the first longest run of two or more zero groups becomes {@code ::}. */
    private String ipv6Text() {
        StringBuilder groups = new StringBuilder(":");
        for (int i = 0; i < 8; i++) {
            groups.append(Long.toHexString(((i < 4 ? high : low) >>> (48 - 16 * (i & 3))) & 0xFFFF))
                    .append(':');
        }
        for (int zeros = 8; zeros >= 2; zeros--) {
            String run = ":" + "0:".repeat(zeros);
            int at = groups.indexOf(run);
            if (at >= 0) {
                int after = at + run.length();
                return groups.substring(Math.min(1, at), at) + "::"
                        + groups.substring(after, Math.max(after, groups.length() - 1));
            }
        }
        return groups.substring(1, groups.length() - 1);
    }
}
