package dev.unbunch.codec;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.Movement;

/**
 * What the bits of a value depend on, and the value does not say.
 *
 * @param movement the precision of the class's replicated movement
 * @param objects the connection's exports. Some values name their own type by a reference.
 */
public record Encoding(Profile profile, Release release, Movement.Precision movement, TagForm tags, GuidCache objects) {
    private static final GuidCache NO_OBJECTS = new GuidCache();

    /** With the profile's own release, and nothing known of the game. */
    public static Encoding of(Profile profile) {
        return of(profile, profile.release());
    }

    public static Encoding of(Profile profile, Release release) {
        return new Encoding(profile, release, Movement.Precision.DEFAULT, TagForm.UNKNOWN, NO_OBJECTS);
    }

    public Encoding moving(Movement.Precision precision) {
        return new Encoding(profile, release, precision, tags, objects);
    }

    public Encoding with(TagForm form) {
        return new Encoding(profile, release, movement, form, objects);
    }

    public Encoding with(GuidCache exports) {
        return new Encoding(profile, release, movement, tags, exports);
    }
}
