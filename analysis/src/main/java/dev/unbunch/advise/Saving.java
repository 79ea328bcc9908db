package dev.unbunch.advise;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * One piece of advice. Its components are the keys of {@code advise --json}.
 *
 * @param className null if it is about the connections' packets
 * @param member the property, the RPC, or {@code Rpc.Parameter}; null if it is about the whole actor
 * @param bytesPerSecond what it would save each player
 * @param channels for {@code dormancy}, how many channels it would close for each player; otherwise null
 * @param minor whether it is too small to be worth a change
 */
public record Saving(
        String session,
        String code,
        @Nullable String className,
        @Nullable String member,
        double bytesPerSecond,
        @Nullable Double channels,
        boolean minor,
        String message,
        String evidence,
        String setting) {
    /** Within each session. */
    public static final Comparator<Saving> LARGEST_FIRST = Comparator.comparing(Saving::session)
            .thenComparingDouble(saving -> -saving.bytesPerSecond)
            .thenComparingDouble(saving -> saving.channels == null ? 0 : -saving.channels)
            .thenComparing(Saving::subject)
            .thenComparing(Saving::message);

    /** {@code Class.Member}, the class alone, or {@code packets}. */
    public String subject() {
        return className == null ? "packets" : member == null ? className : className + "." + member;
    }
}
