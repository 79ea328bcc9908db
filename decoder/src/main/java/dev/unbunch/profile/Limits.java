package dev.unbunch.profile;

import org.jspecify.annotations.Nullable;

/**
 * Engine limits that a project can change.
 *
 * @param reliableBuffer the most unacknowledged or queued reliable bunches of one channel
 * @param maxBunchBytes the largest bunch that fragments may add up to
 * @param maxChannels one more than the highest channel index
 */
public record Limits(int reliableBuffer, int maxBunchBytes, int maxChannels) {
    /** The bytes of the IP and UDP headers, which the engine adds to each packet when it counts against the rate. */
    public static final int IP_OVERHEAD = 28;

    /** The lowest rate, in bytes a second, that a server grants. */
    public static final int MIN_RATE = 1800;

    /** The reliable buffer probably doubled in 5.3, which shares its network version with 5.2. */
    public static Limits stock(int networkVersion) {
        return new Limits(networkVersion >= 32 ? 512 : 256, 65_536, 32_767);
    }

    // Written out because the generated methods are slow to link, and every run compares profiles.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Limits that
                && reliableBuffer == that.reliableBuffer
                && maxBunchBytes == that.maxBunchBytes
                && maxChannels == that.maxChannels;
    }

    @Override
    public int hashCode() {
        return (reliableBuffer * 31 + maxBunchBytes) * 31 + maxChannels;
    }
}
