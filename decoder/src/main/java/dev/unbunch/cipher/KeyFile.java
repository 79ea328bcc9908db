package dev.unbunch.cipher;

import java.io.IOException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads keys from text: a line for each, as {@code KEY} or {@code TOKEN KEY}. No message quotes the text. */
public final class KeyFile {
    public static final int FORMAT = 1;

    private static final int MAX_LINE = 4096;
    private static final Pattern VERSION = Pattern.compile("(?i)format\\s*[=:,;]?\\s*(\\d{1,9})[\\s,;]*");
    private static final Pattern HEADING =
            Pattern.compile("(?i)\"?(encryption[ _]?)?token\"?[\\s,;]+\"?key\"?[\\s,;]*");

    /** The key is the last word. Base64 ends in the very sign that may also separate it from its token. */
    private static final Pattern ENTRY =
            Pattern.compile("(?:(.*?)\\s*[\\s=:,;]\\s*)??[\"']?([\\w+/-]+={0,2})[\"']?[\\s,;]*");

    private KeyFile() {}

    /** {@code name} is what messages call the file. */
    public static Keys read(String text, String name) throws IOException {
        Map<String, Key> keys = new LinkedHashMap<>();
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String place = "line " + (i + 1);
            if (lines.get(i).length() > MAX_LINE) {
                throw new IOException(place + " is longer than " + MAX_LINE + " characters");
            }
            String line = lines.get(i)
                    .replace('\u00A0', ' ')
                    .replaceAll("[\u2018\u2019\u201C\u201D]", "\"")
                    .replaceFirst("(^|\\s)#.*", "")
                    .replaceAll("\\s+", " ")
                    .strip();
            Matcher version = VERSION.matcher(line);
            if (version.matches() && Integer.parseInt(version.group(1)) > FORMAT) {
                throw new IOException("it has format version " + version.group(1) + ", and this unbunch reads up to "
                        + FORMAT + "; use a newer unbunch");
            } else if (version.matches()
                    || line.matches("[ ,;]*")
                    || HEADING.matcher(line).matches()) {
                continue;
            }
            Matcher entry = ENTRY.matcher(line);
            byte[] bytes = entry.matches() ? decode(entry.group(2)) : null;
            if (bytes == null) {
                throw new IOException(place
                        + " does not end in a key of 64 hex digits or 44 characters of Base64; write KEY or TOKEN KEY");
            }
            String token = Objects.toString(entry.group(1), "")
                    .replaceFirst("^[\"'](.*)[\"']$", "$1")
                    .strip();
            Key key = new Key(bytes, place + " of " + name);
            Key earlier = keys.putIfAbsent(token.matches("(?i)default|\\*") ? "" : token, key);
            if (earlier != null && !earlier.secret.equals(key.secret)) {
                throw new IOException(place + " gives another key for the same token as "
                        + earlier.toString().replaceFirst(" of .*", "") + "; keep one");
            }
        }
        if (keys.isEmpty()) {
            throw new IOException("it holds no key; write KEY or TOKEN KEY on a line");
        }
        Key fallback = keys.remove("");
        return new Keys(keys, fallback);
    }

    private static byte @Nullable [] decode(String word) {
        if (word.matches("(0[xX])?\\p{XDigit}{64}")) {
            return HexFormat.of().parseHex(word, word.length() - 64, word.length());
        }
        // A hex key that has lost digits must not pass for Base64.
        return word.matches("[\\w+/-]{43}=?") && !word.matches("\\p{XDigit}+")
                ? Base64.getDecoder().decode(word.replace('-', '+').replace('_', '/'))
                : null;
    }
}
