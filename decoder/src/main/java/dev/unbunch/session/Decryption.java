package dev.unbunch.session;

import dev.unbunch.api.Internal;
import dev.unbunch.cipher.Key;
import dev.unbunch.cipher.Keys;
import dev.unbunch.cipher.PacketCipher;
import dev.unbunch.handler.HandlerChain;
import dev.unbunch.profile.Profile;
import org.jspecify.annotations.Nullable;

/** What became of the given keys on one connection. */
public final class Decryption {
    private final boolean tried;
    private @Nullable Key meant;
    private @Nullable PacketCipher cipher;
    private @Nullable HandlerChain handlers;

    @Internal
    public Decryption(Keys keys) {
        tried = !keys.isEmpty();
        meant = keys.fallback();
    }

    /** Null unless a key has opened a packet. */
    public @Nullable PacketCipher cipher() {
        return cipher;
    }

    /** Whether any keys were given. */
    public boolean wasTried() {
        return tried;
    }

    /** The key that is meant for this connection, whether or not it is right. */
    public @Nullable Key meantKey() {
        return meant;
    }

    @Internal
    public void mean(@Nullable Key key) {
        meant = key;
    }

    @Internal
    public void use(PacketCipher found) {
        cipher = found;
        handlers = null;
    }

    /** The handlers that open the connection's datagrams in that profile. Null unless a key has opened a packet. */
    @Internal
    public @Nullable HandlerChain handlers(Profile profile) {
        if (cipher != null && (handlers == null || !handlers.profile().equals(profile))) {
            handlers = HandlerChain.of(profile, cipher.framing(), cipher.key());
        }
        return handlers;
    }
}
