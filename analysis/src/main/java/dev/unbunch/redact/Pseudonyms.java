package dev.unbunch.redact;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.control.UniqueId;
import dev.unbunch.iris.IrisText;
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

    /** What stays of a secret, where it stands alone between letters or digits. */
    private static final String SEPARATORS = "-.:_/@ ";

    private static final int MAX_ATTEMPTS = 64;
    private static final List<Charset> CHARSETS =
            List.of(StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.UTF_16LE);

    private final Replacements replacements;
    private final Random random;
    private final Map<String, String> given = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    /** The texts that are replaced wherever they occur. */
    private final Set<String> secrets = new HashSet<>();

    /** A pseudonym depends on the seed and on how many came before it. Of the secret it keeps only the shape. */
    Pseudonyms(Replacements replacements, long seed) {
        this.replacements = replacements;
        random = new Random(seed);
    }

    /** A pseudonym that the caller puts in place. The text is not searched for elsewhere. */
    String standIn(String text) {
        return given.computeIfAbsent(text, unused -> {
            String pseudonym = invent(text);
            for (int i = 0; i < MAX_ATTEMPTS && (pseudonym.equalsIgnoreCase(text) || !taken.add(pseudonym)); i++) {
                pseudonym = invent(text);
            }
            return pseudonym;
        });
    }

    /** Has a text replaced wherever it is a whole string of the engine's. */
    void replaceWholeString(String text, String replacement) {
        given.putIfAbsent(text, replacement);
        CHARSETS.forEach(charset -> addWholeString(text, text, replacement, charset));
    }

    /** Has a text replaced wherever it occurs. */
    String of(String secret) {
        String pseudonym = standIn(secret);
        if (secret.isEmpty() || !secrets.add(secret)) {
            return pseudonym;
        }
        addForms(secret, pseudonym);
        // Games build one id from another, so the long number inside an id is a secret of its own.
        WORD.matcher(secret)
                .results()
                .filter(word -> word.group().length() >= SHORTEST_INNER_ID
                        && word.group().matches("\\p{XDigit}+"))
                .forEach(word -> addPart(secret, pseudonym, word.start(), word.end()));
        addPart(secret, pseudonym, 0, MAX_NAME);
        // An offline id is the machine's name and a GUID, and a player with no name is called by its start.
        if (secret.matches(".{4,}-\\p{XDigit}{16,}")) {
            addPart(secret, pseudonym, 0, secret.lastIndexOf('-'));
        }
        return pseudonym;
    }

    /** As {@link #of(String)}, and also in the form in which this id travels, however short or regular it is. */
    String of(UniqueId id) {
        String pseudonym = of(id.id());
        BitWriter from = new BitWriter();
        BitWriter to = new BitWriter();
        if (id.encoded()) {
            id.write(from);
            new UniqueId(id.type(), id.subsystem(), pseudonym, true).write(to);
            replacements.add(id.id(), from.toBits(), to.toBits());
        }
        return pseudonym;
    }

    boolean knows(String text) {
        return given.containsKey(text);
    }

    /** How many different texts have a pseudonym. */
    int count() {
        return taken.size();
    }

    private void addForms(String secret, String pseudonym) {
        for (UnaryOperator<String> form : List.<UnaryOperator<String>>of(
                text -> text, text -> text.toLowerCase(Locale.ROOT), text -> text.toUpperCase(Locale.ROOT))) {
            String text = form.apply(secret);
            if (text.length() == secret.length() && (secret.length() >= UNMISTAKABLE || text.equals(secret))) {
                for (Charset charset : CHARSETS) {
                    addText(secret, text, form.apply(pseudonym), charset);
                    addWholeString(secret, text, form.apply(pseudonym), charset);
                }
                addIrisText(secret, text, form.apply(pseudonym));
            }
        }
        // A Steam id travels as a number, and an Epic id as its bytes.
        if (secret.matches("\\d{10,18}")) {
            addBytes(
                    secret,
                    new BitWriter().uint(Long.parseLong(secret), 64).toBits(),
                    new BitWriter().uint(Long.parseLong(pseudonym), 64).toBits());
        }
        if (secret.matches("\\p{XDigit}{12,}") && pseudonym.matches("\\p{XDigit}+")) {
            String pad = "0".repeat(secret.length() % 2);
            addBytes(secret, Bits.ofHex(pad + secret), Bits.ofHex(pad + pseudonym));
        }
    }

    private void addPart(String secret, String pseudonym, int from, int to) {
        if (to <= secret.length() && to - from < secret.length()) {
            String part = secret.substring(from, to);
            addForms(part, given.computeIfAbsent(part, unused -> pseudonym.substring(from, to)));
        }
    }

    /** Digits stay digits, hex stays hex and separators stay, so that whatever parsed an id or an address still does. */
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
            } else if (SEPARATORS.indexOf(character) >= 0 && i > 0 && Character.isLetterOrDigit(secret.charAt(i - 1))) {
                text.append(character);
            } else {
                text.append(
                        (char) ((Character.isUpperCase(character) ? 'A' : 'a') + random.nextInt(hex.get(i) ? 6 : 26)));
            }
        }
        return text.toString();
    }

    private static int unit(Charset charset) {
        return charset.equals(StandardCharsets.UTF_16LE) ? 2 : 1;
    }

    /** The pseudonym in as many bytes as the text takes. */
    private static Bits encode(String pseudonym, Bits text, Charset charset) {
        return Bits.of(
                (pseudonym + "x".repeat(text.byteLength() / unit(charset) - pseudonym.length())).getBytes(charset));
    }

    private void addText(String secret, String text, String pseudonym, Charset charset) {
        if (text.length() >= SHORTEST_WORD
                && text.chars().distinct().count() > 1
                && charset.newEncoder().canEncode(text)) {
            // Four characters turn up by chance in a large capture, unless their neighbours are text as well.
            IntPredicate neighbour = text.length() == SHORTEST_WORD
                    ? code -> code == 0 || (code >= ' ' && code < 0x7F && !Character.isLetterOrDigit(code))
                    : code -> code >= 0x80 || !Character.isLetter(code);
            Bits from = Bits.of(text.getBytes(charset));
            replacements.add(
                    secret,
                    from,
                    encode(pseudonym, from, charset),
                    unit(charset) * Byte.SIZE,
                    text.length() >= UNMISTAKABLE ? null : neighbour);
        }
    }

    /** With its length in front and its terminator behind, even two characters will not match by chance. */
    private void addWholeString(String secret, String text, String pseudonym, Charset charset) {
        if (text.length() >= 2 && charset.newEncoder().canEncode(text)) {
            Bits characters = Bits.of(text.getBytes(charset));
            int unit = unit(charset);
            int count = (characters.byteLength() / unit + 1) * (unit == 2 ? -1 : 1);
            UnaryOperator<Bits> string = inside -> new BitWriter()
                    .int32(count)
                    .bits(inside)
                    .uint(0, unit * Byte.SIZE)
                    .toBits();
            replacements.add(secret, string.apply(characters), string.apply(encode(pseudonym, characters, charset)));
        }
    }

    /** Iris has its own bytes for what is not ASCII, and its own length in front, which tells three bytes from chance. */
    private void addIrisText(String secret, String text, String pseudonym) {
        Bits from = IrisText.characters(text);
        Bits to = encode(pseudonym, from, StandardCharsets.ISO_8859_1);
        if (from.byteLength() > text.length() && text.length() > SHORTEST_WORD) {
            replacements.add(secret, from, to);
        } else if (text.length() >= 2 && text.length() <= SHORTEST_WORD && from.byteLength() >= 3) {
            BitWriter out = new BitWriter();
            IrisText.write(out, text);
            Bits whole = out.toBits();
            replacements.add(
                    secret,
                    whole,
                    new BitWriter()
                            .bits(whole.slice(0, IrisText.HEADER_BITS))
                            .bits(to)
                            .toBits());
        }
    }

    /** Bytes that are mostly the same, such as those of a test id, would match padding and headers too. */
    private void addBytes(String secret, Bits from, Bits to) {
        if (IntStream.range(0, from.byteLength())
                        .mapToLong(i -> from.peek(i * Byte.SIZE, Byte.SIZE))
                        .distinct()
                        .count()
                >= 5) {
            replacements.add(secret, from, to);
        }
    }
}
