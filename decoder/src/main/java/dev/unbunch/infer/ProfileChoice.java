package dev.unbunch.infer;

import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;

/** How much of the profile the user has fixed. The rest is inferred. */
public sealed interface ProfileChoice {
    /** Everything is inferred. */
    record Infer() implements ProfileChoice {}

    /** The engine version is given. A game's departures from it, such as a magic or a layer, are still inferred. */
    record Engine(Release release) implements ProfileChoice {}

    /** Nothing is inferred but which end is the server. */
    record Fixed(Profile profile) implements ProfileChoice {}

    /** The profile to decode with, given what the bytes suggest. */
    default Profile applyTo(Profile inferred) {
        if (this instanceof Fixed fixed) {
            return fixed.profile();
        }
        if (this instanceof Engine engine) {
            return inferred.toBuilder()
                    .networkVersion(engine.release().networkVersion())
                    .build();
        }
        return inferred;
    }
}
