package dev.unbunch.diagnose;

import dev.unbunch.api.Internal;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One diagnosis. Its components are the keys of {@code diagnose --json} and the columns of {@code findings}.
 *
 * @param connectionId 0 for a finding about the whole session
 * @param time seconds from the session's start
 * @param packetNumbers the packets that prove it, or the first of them
 * @param member the RPC or property involved, where one can be named
 */
public record Finding(
        String session,
        Code code,
        Severity severity,
        int connectionId,
        @Nullable String player,
        double time,
        List<Long> packetNumbers,
        @Nullable String actor,
        @Nullable String member,
        String message,
        String advice) {
    @Internal
    public static final int NO_CONNECTION = 0;

    @Internal
    public Finding {}

    @Internal
    public static final Comparator<Finding> WORST_FIRST = Comparator.comparing(Finding::severity)
            .thenComparing(Finding::session)
            .thenComparingDouble(Finding::time)
            .thenComparingInt(Finding::connectionId)
            .thenComparing(finding -> finding.code.toString());
}
