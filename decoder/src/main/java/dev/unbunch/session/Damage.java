package dev.unbunch.session;

import dev.unbunch.bunch.Arrival;

/**
 * Something that breaks the protocol. Decoding went on after it.
 *
 * @param layer {@code packet}, {@code bunch}, {@code exports}, {@code control} or {@code actor}
 * @param channel the channel index, or -1
 * @param bitOffset from the start of the UDP payload for a packet, otherwise of the bunch's payload; or -1
 */
public record Damage(Arrival arrival, String layer, int channel, int bitOffset, String reason) {}
