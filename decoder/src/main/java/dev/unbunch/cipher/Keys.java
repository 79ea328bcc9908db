package dev.unbunch.cipher;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a game.
 *
 * @param byToken by the encryption token of a client's Hello
 * @param fallback for any other token
 */
public record Keys(Map<String, Key> byToken, @Nullable Key fallback) {
    public static final Keys NONE = new Keys(Map.of(), null);

    public boolean isEmpty() {
        return fallback == null && byToken.isEmpty();
    }

    public @Nullable Key of(@Nullable String token) {
        return token == null ? fallback : byToken.getOrDefault(token, fallback);
    }

    /** A token that has a key, for a client that has none of its own. */
    public String anyToken() {
        return fallback != null || byToken.isEmpty()
                ? "default"
                : byToken.keySet().iterator().next();
    }
}
