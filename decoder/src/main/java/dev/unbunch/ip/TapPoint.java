package dev.unbunch.ip;

import org.jspecify.annotations.Nullable;

/**
 * Where a tap saw a packet, as far as the capture says.
 *
 * @param device a hash of the interface, or 0 if the capture does not name it
 * @param path a hash of the tunnels and hops that the packet was in, or 0 if none
 * @param mirrored whether it came through a tunnel that may carry what several interfaces saw
 * @param airSequence the sequence number of its Wi-Fi frame, or {@link #WIRED}
 */
record TapPoint(int device, int path, boolean mirrored, int airSequence, boolean retried) {
    private static final int WIRED = -1;

    static final TapPoint UNNAMED = new TapPoint(0, 0, false, WIRED, false);

    boolean isNamed() {
        return device != 0;
    }

    /** The same point, on a certain interface of those that it stood for. */
    TapPoint on(int detail) {
        return new TapPoint((device * 1_000_003 + detail) | Integer.MIN_VALUE, path, mirrored, airSequence, retried);
    }

    TapPoint through(long step) {
        int longer = (path * 1_000_003 + Long.hashCode(step)) | Integer.MIN_VALUE;
        return new TapPoint(device, longer, mirrored, airSequence, retried);
    }

    TapPoint inMirror() {
        return new TapPoint(device, path, true, airSequence, retried);
    }

    TapPoint onAir(int sequence, boolean retry) {
        return new TapPoint(device, path, mirrored, sequence, retry);
    }

    /** Whether this is known to be another place than that. */
    boolean differsFrom(TapPoint other) {
        return path != other.path || (isNamed() && other.isNamed() && device != other.device);
    }

    /** Whether several places may hide behind this one. */
    boolean isVague() {
        return mirrored || !isNamed();
    }

    /** Whether this is the radio's repeat of that frame, which the receiving radio discards. */
    boolean retries(TapPoint first) {
        return retried && airSequence == first.airSequence;
    }

    // Written out because the generated methods are slow to link, and every packet is compared with the one before.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TapPoint that
                && device == that.device
                && path == that.path
                && mirrored == that.mirrored
                && airSequence == that.airSequence
                && retried == that.retried;
    }

    @Override
    public int hashCode() {
        return device * 31 + path;
    }
}
