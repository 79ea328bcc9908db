package dev.unbunch.diagnose;

import dev.unbunch.source.SessionInfo;
import dev.unbunch.text.Units;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes the findings about one connection, and drops those that lie outside the session's window. */
record Reporter(SessionInfo session, int connectionId, Supplier<@Nullable String> player, Consumer<Finding> out) {
    void report(Code code, Severity severity, Evidence evidence, String message) {
        report(code, severity, evidence, null, null, message);
    }

    void report(
            Code code,
            Severity severity,
            Evidence evidence,
            @Nullable String actor,
            @Nullable String member,
            String message) {
        report(
                code,
                severity,
                evidence,
                actor,
                member,
                message,
                severity == Severity.INFO ? "" : code.advice(session.tool()));
    }

    /** A warning whose advice depends on the case. */
    void advise(Code code, Evidence evidence, String message, String advice) {
        report(code, Severity.WARNING, evidence, null, null, message, advice);
    }

    private void report(
            Code code,
            Severity severity,
            Evidence evidence,
            @Nullable String actor,
            @Nullable String member,
            String message,
            String advice) {
        if (!session.window().from(session.startTime()).overlaps(evidence.earliest, evidence.latest)) {
            return;
        }
        out.accept(new Finding(
                session.id(),
                code,
                severity,
                connectionId,
                player.get(),
                session.seconds(evidence.time),
                evidence.packets.stream().sorted().toList(),
                actor,
                member,
                message,
                advice));
    }

    static String duration(long nanos) {
        return Units.duration(nanos / 1e9);
    }
}
