package dev.unbunch.obstacle;

/**
 * The flows of one transport in a capture.
 *
 * @param certain whether any of them can be nothing else
 * @param packet the frame at which the first of them starts
 */
public record Sighting(Obstacle obstacle, boolean certain, long flows, long packet) {
    Sighting plus(Sighting other) {
        return new Sighting(obstacle, certain || other.certain, flows + other.flows, Math.min(packet, other.packet));
    }
}
