package dev.unbunch.control;

import org.jspecify.annotations.Nullable;

/** The URL of a Login message: an optional map, then options that each start with {@code ?}. */
public record LoginUrl(String text) {
    /** The value of an option such as {@code Name}, matched without regard to case as the engine does. */
    public @Nullable String option(String key) {
        String[] parts = text.split("\\?", -1);
        for (int i = 1; i < parts.length; i++) {
            if (parts[i].regionMatches(true, 0, key + "=", 0, key.length() + 1)) {
                return parts[i].substring(key.length() + 1);
            }
        }
        return null;
    }
}
