package dev.unbunch.codec;

import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.Movement;

/**
 * What the bits of a value depend on, and the wire does not send.
 *
 * @param movement the precision of the class's replicated movement
 */
public record Encoding(Profile profile, Release release, Movement.Precision movement) {
    /** With the profile's own release, and the engine's defaults. */
    public static Encoding of(Profile profile) {
        return new Encoding(profile, profile.release(), Movement.Precision.DEFAULT);
    }

    public Encoding moving(Movement.Precision precision) {
        return new Encoding(profile, release, precision);
    }
}
