package dev.unbunch.redact;

import dev.unbunch.bits.BitCanvas;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Runs of bits, each with another of the same length that takes its place wherever it occurs, at any bit offset. */
final class Replacements {
    /** A run is found by its first bits, so none may be shorter. */
    static final int MIN_BITS = Integer.SIZE;

    private static final int FILTER_BITS = 20;

    /** {@code neighbour} must accept the {@code unit} bits on either side. Null accepts anything. */
    private record Rule(
            String secret,
            Bits from,
            Bits to,
            int unit,
            @Nullable IntPredicate neighbour) {
        boolean matches(Bits bits, int at) {
            int end = at + from.length();
            return end <= bits.length()
                    && bits.peek(end - MIN_BITS, MIN_BITS) == from.peek(from.length() - MIN_BITS, MIN_BITS)
                    && bits.slice(at, from.length()).equals(from)
                    && (neighbour == null
                            || ((at < unit || neighbour.test((int) bits.peek(at - unit, unit)))
                                    && (end + unit > bits.length() || neighbour.test((int) bits.peek(end, unit)))));
        }
    }

    private record Match(int at, Rule rule) {}

    private final Map<Integer, List<Rule>> rules = new HashMap<>();
    private final Set<Bits> known = new HashSet<>();
    private final Set<Bits> given = new HashSet<>();
    private final Set<String> matched = new HashSet<>();

    /** Spares the map a lookup at nearly every offset. */
    private final BitSet filter = new BitSet(1 << FILTER_BITS);

    /** Adds one form in which a secret travels. */
    void add(String secret, Bits from, Bits to) {
        add(secret, from, to, 0, null);
    }

    void add(String secret, Bits from, Bits to, int unit, @Nullable IntPredicate neighbour) {
        if (from.length() != to.length()) {
            throw new IllegalArgumentException("a replacement must keep the length");
        }
        if (from.length() >= MIN_BITS && !from.equals(to) && known.add(from.copy())) {
            int start = (int) from.peek(0, MIN_BITS);
            filter.set(slot(start));
            given.add(to.copy());
            rules.computeIfAbsent(start, unused -> new ArrayList<>())
                    .add(new Rule(secret, from.copy(), to.copy(), unit, neighbour));
        }
    }

    private static int slot(int start) {
        return (start * 0x9E3779B9) >>> (Integer.SIZE - FILTER_BITS);
    }

    /** The text as it would come out of a packet. */
    String apply(String text) {
        Bits sent = new BitWriter().string(text).toBits();
        return new BitReader(apply(sent)).string("text");
    }

    /** Where matches overlap, the longest has the last word. */
    Bits apply(Bits bits) {
        List<Match> matches = find(bits);
        if (matches.isEmpty()) {
            return bits;
        }
        matches.sort(Comparator.comparingInt(match -> match.rule.to.length()));
        BitCanvas canvas = new BitCanvas(bits);
        for (Match match : matches) {
            matched.add(match.rule.secret);
            canvas.put(bits.slice(match.at, match.rule.to.length()), match.rule.to);
        }
        return canvas.toBits();
    }

    /** Whether a secret has been replaced anywhere. */
    boolean hasMatched(String secret) {
        return matched.contains(secret);
    }

    /** A secret that the bits still hold, or null. A short one may by chance be the replacement of another. */
    @Nullable
    String leftIn(Bits bits) {
        return find(bits).stream()
                .filter(match -> !given.contains(match.rule.from))
                .map(match -> match.rule.secret)
                .findFirst()
                .orElse(null);
    }

    private List<Match> find(Bits bits) {
        List<Match> matches = new ArrayList<>(0);
        for (int at = 0; at + MIN_BITS <= bits.length(); at++) {
            int start = (int) bits.peek(at, MIN_BITS);
            if (filter.get(slot(start))) {
                for (Rule rule : rules.getOrDefault(start, List.of())) {
                    if (rule.matches(bits, at)) {
                        matches.add(new Match(at, rule));
                    }
                }
            }
        }
        return matches;
    }
}
