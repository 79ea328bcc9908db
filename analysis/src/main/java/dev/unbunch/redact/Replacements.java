package dev.unbunch.redact;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import java.util.ArrayList;
import java.util.Arrays;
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
            Bits from, Bits to, int unit, @Nullable IntPredicate neighbour) {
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

    private record Match(int at, Bits to) {}

    private final Map<Integer, List<Rule>> rules = new HashMap<>();
    private final Set<Bits> known = new HashSet<>();

    /** Spares the map a lookup at nearly every offset. */
    private final BitSet filter = new BitSet(1 << FILTER_BITS);

    void add(Bits from, Bits to) {
        add(from, to, 0, null);
    }

    void add(Bits from, Bits to, int unit, @Nullable IntPredicate neighbour) {
        if (from.length() != to.length()) {
            throw new IllegalArgumentException("a replacement must keep the length");
        } else if (!from.equals(to)) {
            add(new Rule(from.copy(), to.copy(), unit, neighbour));
        }
    }

    /** Shields a run from the shorter ones that it happens to hold. */
    void keep(Bits run) {
        add(new Rule(run.copy(), run.copy(), 0, null));
    }

    private void add(Rule rule) {
        if (rule.from.length() >= MIN_BITS && known.add(rule.from)) {
            int start = (int) rule.from.peek(0, MIN_BITS);
            filter.set(slot(start));
            rules.computeIfAbsent(start, unused -> new ArrayList<>()).add(rule);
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
        List<Match> matches = new ArrayList<>();
        for (int at = 0; at + MIN_BITS <= bits.length(); at++) {
            int start = (int) bits.peek(at, MIN_BITS);
            if (filter.get(slot(start))) {
                for (Rule rule : rules.getOrDefault(start, List.of())) {
                    if (rule.matches(bits, at)) {
                        matches.add(new Match(at, rule.to));
                    }
                }
            }
        }
        if (matches.isEmpty()) {
            return bits;
        }
        matches.sort(Comparator.comparingInt(match -> match.to.length()));
        BitSet result = BitSet.valueOf(bits.toBytes());
        for (Match match : matches) {
            for (int i = 0; i < match.to.length(); i++) {
                result.set(match.at + i, match.to.get(i));
            }
        }
        return Bits.of(Arrays.copyOf(result.toByteArray(), bits.byteLength())).slice(0, bits.length());
    }
}
