package dev.unbunch.driver;

import dev.unbunch.cipher.Framing;
import dev.unbunch.cipher.Keys;
import dev.unbunch.profile.Profile;
import org.jspecify.annotations.Nullable;

/**
 * How a driver encrypts its connections.
 *
 * @param token what a client says in its Hello, and finds its key by; a server does not use it
 */
public record Encryption(Keys keys, Framing framing, String token) {
    /** With the framing that is usual for the profile, unless one is given. */
    public static Encryption of(Keys keys, @Nullable Framing framing, Profile profile) {
        return new Encryption(keys, framing == null ? Framing.usualFor(profile) : framing, keys.anyToken());
    }
}
