package dev.unbunch.redact;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Gives each secret text a made-up one of the same length, and adds every form in which it may travel to the replacements. */
final class Pseudonyms {
    /** The engine cuts a player's name to this length. */
    private static final int MAX_NAME = 20;

    /** Text of this length will not match by chance, so it is replaced anywhere. Shorter text is replaced only as a word. */
    private static final int UNMISTAKABLE = 8;

    private static final int SHORTEST_WORD = 4;
    private static final int SHORTEST_INNER_ID = 16;
    private static final Pattern WORD = Pattern.compile("\\p{Alnum}+");
    private static final int MAX_ATTEMPTS = 64;

    private final Replacements replacements;
    private final Random random;
    private final Map<String, String> given = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    /** A pseudonym depends on the seed and on how many came before it. Of the secret it keeps only the shape. */
    Pseudonyms(Replacements replacements, long seed) {
        this.replacements = replacements;
        random = new Random(seed);
    }

    String of(String secret) {
        String known = given.get(secret);
        if (known != null) {
            return known;
        }
        String pseudonym = invent(secret);
        for (int i = 0; i < MAX_ATTEMPTS && (pseudonym.equalsIgnoreCase(secret) || !taken.add(pseudonym)); i++) {
            pseudonym = invent(secret);
        }
        given.put(secret, pseudonym);
        addForms(secret, pseudonym);
        // Games build one id from another, so the long number inside an id is a secret of its own.
        WORD.matcher(secret)
                .results()
                .filter(word -> word.group().length() >= SHORTEST_INNER_ID
                        && word.group().matches("\\p{XDigit}+"))
                .forEach(word -> addPart(secret, requireNonNull(given.get(secret)), word.start(), word.end()));
        addPart(secret, pseudonym, 0, MAX_NAME);
        // An offline id is the machine's name and a GUID, and a player with no name is called by its start.
        if (secret.matches(".{4,}-\\p{XDigit}{16,}")) {
            addPart(secret, pseudonym, 0, secret.lastIndexOf('-'));
        }
        return pseudonym;
    }

    private void addForms(String secret, String pseudonym) {
        addText(secret, pseudonym);
        // A Steam id travels as a number, and an Epic id as its bytes.
        if (secret.matches("\\d{10,18}")) {
            addBytes(
                    new BitWriter().uint(Long.parseLong(secret), 64).toBits(),
                    new BitWriter().uint(Long.parseLong(pseudonym), 64).toBits());
        }
        if (secret.matches("\\p{XDigit}{12,}") && pseudonym.matches("\\p{XDigit}+")) {
            String pad = "0".repeat(secret.length() % 2);
            addBytes(Bits.ofHex(pad + secret), Bits.ofHex(pad + pseudonym));
        }
    }

    private void addPart(String secret, String pseudonym, int from, int to) {
        if (to <= secret.length() && to - from < secret.length()) {
            String part = secret.substring(from, to);
            String replacement = given.computeIfAbsent(part, unused -> pseudonym.substring(from, to));
            addForms(part, replacement);
        }
    }

    boolean knows(String text) {
        return given.containsKey(text);
    }

    /** Digits stay digits, hex stays hex and punctuation stays, so that whatever parsed the text still does. */
    private String invent(String secret) {
        BitSet hex = new BitSet();
        WORD.matcher(secret)
                .results()
                .filter(word -> word.group().matches("\\p{XDigit}+"))
                .forEach(word -> hex.set(word.start(), word.end()));
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < secret.length(); i++) {
            char character = secret.charAt(i);
            if (character >= '0' && character <= '9') {
                text.append((char) ('1' + random.nextInt(9)));
            } else if (character >= 0x80 || Character.isLetter(character)) {
                text.append(
                        (char) ((Character.isUpperCase(character) ? 'A' : 'a') + random.nextInt(hex.get(i) ? 6 : 26)));
            } else {
                text.append(character);
            }
        }
        return text.toString();
    }

    private void addText(String secret, String pseudonym) {
        for (UnaryOperator<String> form : List.<UnaryOperator<String>>of(
                text -> text, text -> text.toLowerCase(Locale.ROOT), text -> text.toUpperCase(Locale.ROOT))) {
            if (form.apply(secret).length() == secret.length()
                    && (secret.length() >= UNMISTAKABLE || form.apply(secret).equals(secret))) {
                for (Charset charset :
                        List.of(StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.UTF_16LE)) {
                    addEncoded(form.apply(secret), form.apply(pseudonym), charset);
                }
            }
        }
    }

    private void addEncoded(String secret, String pseudonym, Charset charset) {
        if (secret.length() < 2 || !charset.newEncoder().canEncode(secret)) {
            return;
        }
        int unit = charset.equals(StandardCharsets.UTF_16LE) ? 2 : 1;
        Bits from = Bits.of(secret.getBytes(charset));
        Bits to = Bits.of((pseudonym + "x".repeat(from.byteLength() / unit - pseudonym.length())).getBytes(charset));
        if (secret.length() >= SHORTEST_WORD && secret.chars().distinct().count() > 1) {
            // Four characters turn up by chance in a large capture, unless their neighbours are text as well.
            IntPredicate neighbour = secret.length() == SHORTEST_WORD
                    ? code -> code == 0 || (code >= ' ' && code < 0x7F && !Character.isLetterOrDigit(code))
                    : code -> code >= 0x80 || !Character.isLetter(code);
            replacements.add(from, to, unit * Byte.SIZE, secret.length() >= UNMISTAKABLE ? null : neighbour);
        }
        // With its length in front and its terminator behind, even the shortest text will not match by chance.
        int count = (from.byteLength() / unit + 1) * (unit == 2 ? -1 : 1);
        replacements.add(
                new BitWriter()
                        .int32(count)
                        .bits(from)
                        .uint(0, unit * Byte.SIZE)
                        .toBits(),
                new BitWriter().int32(count).bits(to).uint(0, unit * Byte.SIZE).toBits());
    }

    /** Bytes that are mostly the same, such as those of a test id, would match padding and headers too. */
    private void addBytes(Bits from, Bits to) {
        if (IntStream.range(0, from.byteLength())
                        .mapToLong(i -> from.peek(i * Byte.SIZE, Byte.SIZE))
                        .distinct()
                        .count()
                >= 5) {
            replacements.add(from, to);
        }
    }
}
