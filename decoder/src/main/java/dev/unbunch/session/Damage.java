package dev.unbunch.session;

import dev.unbunch.api.Internal;
import dev.unbunch.bunch.Arrival;

/**
 * Something that breaks the protocol. Decoding went on after it.
 *
 * @param channel the channel index, or -1
 * @param bitOffset from the start of the UDP payload for a packet, otherwise of the bunch's payload; or -1
 */
public record Damage(Arrival arrival, @Internal Fault fault, int channel, int bitOffset, String reason) {
    @Internal
    public Damage {}

    public Damage(Arrival arrival, String layer, int channel, int bitOffset, String reason) {
        this(arrival, new Fault.Other(layer), channel, bitOffset, reason);
    }

    /** {@code packet}, {@code bunch}, {@code exports}, {@code control} or {@code actor}. */
    public String layer() {
        return fault.layer();
    }
}
