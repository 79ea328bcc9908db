package dev.unbunch.bunch;

import dev.unbunch.net.Direction;

/**
 * The packet that brought a bunch.
 *
 * @param number the frame number in a capture
 * @param time nanoseconds since the Unix epoch
 * @param sequence the packet's sequence number, unwrapped
 */
public record Arrival(Direction direction, long number, long time, long sequence) {}
