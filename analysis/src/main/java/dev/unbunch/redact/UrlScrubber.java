package dev.unbunch.redact;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Keeps of a travel URL only the map's path and the engine's own option keys. */
record UrlScrubber(Pseudonyms pseudonyms) {
    private static final Pattern ASSET_PATH =
            Pattern.compile("(/[A-Z]\\w{0,63})(/\\w[\\w -]{0,127})+(\\.[\\w:]{1,128})?");

    /** Letters and digits that take turns, as in a ticket, or too many in a row for a name. */
    private static final Pattern RANDOM =
            Pattern.compile("(?=\\p{Alnum}{10})(\\p{Alpha}+\\d+){3}|\\p{Alnum}{48}|\\p{XDigit}{16}");

    /** In lower case, as the engine ignores it. */
    private static final Set<String> ENGINE_KEYS = Set.of(
            "name",
            "password",
            "game",
            "listen",
            "team",
            "class",
            "character",
            "splitscreencount",
            "spectatoronly",
            "maxplayers",
            "maxspectators",
            "encryptiontoken",
            "bislanmatch",
            "bisfrominvite",
            "seamlesstravel",
            "noseamlesstravel",
            "restart",
            "closed",
            "failed",
            "quiet");

    /** A key such as Platform is replaced here alone, since class names may hold the same word. */
    private static final Pattern WORD = Pattern.compile("(?i)[a-z_]{0,15}");

    static boolean isAssetPath(String text) {
        return ASSET_PATH.matcher(text).matches() && !RANDOM.matcher(text).find();
    }

    /** The result has the same length. */
    String scrub(String url) {
        StringBuilder clean = new StringBuilder();
        for (String part : url.split("(?=[?#])", -1)) {
            if (part.startsWith("?")) {
                clean.append('?').append(option(part.substring(1)));
            } else if (part.startsWith("#")) {
                clean.append('#').append(pseudonyms.of(part.substring(1)));
            } else {
                clean.append(isAssetPath(part) ? part : pseudonyms.of(part));
            }
        }
        return clean.toString();
    }

    private String option(String option) {
        int equals = option.indexOf('=');
        String key = equals < 0 ? option : option.substring(0, equals);
        String kept = ENGINE_KEYS.contains(key.toLowerCase(Locale.ROOT))
                ? key
                : WORD.matcher(key).matches() ? pseudonyms.standIn(key) : pseudonyms.of(key);
        if (equals < 0) {
            return kept;
        }
        String value = option.substring(equals + 1);
        // These are no secret, and other messages need them.
        boolean common = value.matches("(?i)true|false|=") || (key.equalsIgnoreCase("game") && isAssetPath(value));
        return kept + "=" + (common ? pseudonyms.standIn(value) : pseudonyms.of(value));
    }
}
