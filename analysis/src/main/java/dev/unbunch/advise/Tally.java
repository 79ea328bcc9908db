package dev.unbunch.advise;

import dev.unbunch.text.Units;
import org.jspecify.annotations.Nullable;

/** What a rule has gathered about one subject. Its sums are whole numbers, so the order of connections changes nothing. */
abstract class Tally {
    /** What a tally comes to. */
    record Advice(long bits, @Nullable Double channels, String message, String evidence, String setting) {
        Advice(long bits, String message, String evidence, String setting) {
            this(bits, null, message, evidence, setting);
        }
    }

    /** How many updates, calls or packets the rule looked at. */
    long seen;

    /** How many of those were wasteful. */
    long wasteful;

    /** The bits that the advice would take off them. */
    long saved;

    void save(long bits) {
        wasteful++;
        saved += bits;
    }

    /** Adds another connection's tally of the same subject. */
    Tally plus(Tally other) {
        seen += other.seen;
        wasteful += other.wasteful;
        saved += other.saved;
        return this;
    }

    /** Null if the whole session does not bear it out. */
    abstract @Nullable Advice advice(Subject subject, Span span);

    /** {@code 12 of 340 calls}. */
    final String share(String noun) {
        return Units.count(wasteful) + " of " + Units.count(seen, noun);
    }
}
