package dev.unbunch.control;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    /** The same URL with an option set: in its old place, or else at the end. */
    public LoginUrl with(String key, String value) {
        Matcher option = Pattern.compile("\\?" + Pattern.quote(key) + "(=[^?]*)?(?=\\?|$)", Pattern.CASE_INSENSITIVE)
                .matcher(text);
        String replacement = "?" + key + "=" + value;
        return new LoginUrl(
                option.find() ? option.replaceFirst(Matcher.quoteReplacement(replacement)) : text + replacement);
    }
}
