package dev.unbunch.view;

import dev.unbunch.session.Counter;
import dev.unbunch.summary.ConnectionSummary;
import dev.unbunch.summary.Summary;
import dev.unbunch.text.Units;
import java.util.List;

/** Says how much of the payload has names and values, and what would name the rest. */
public final class ReadShare {
    /** Below this share, what is unread can change a conclusion. */
    private static final double MOSTLY = 0.9;

    private ReadShare() {}

    /** One line, or two where much is unread. None if the session has no payload. */
    public static List<String> lines(Summary summary) {
        Double share = summary.readShare();
        if (share == null) {
            return List.of();
        }
        String read = percent(summary) + " of the actors' " + Units.bytes(summary.total(Counter.PAYLOAD_BITS) / 8.0)
                + " of properties and RPCs have names and values";
        return share >= MOSTLY ? List.of(read) : List.of(read, remedy(summary));
    }

    public static String percent(Summary summary) {
        return summary.readShare() == null
                ? "-"
                : Units.percent(summary.total(Counter.READ_BITS), summary.total(Counter.PAYLOAD_BITS));
    }

    private static String remedy(Summary summary) {
        if (summary.sessions().stream()
                .allMatch(session ->
                        session.recording() != null && !session.recording().wireForm())) {
            return "the recording does not state the types of the rest; the tables have its sizes and raw bytes";
        } else if (summary.total(Counter.IRIS_BATCHES) > 0) {
            return "Iris sends properties with no handles or sizes, so their values cannot be read";
        } else if (summary.total(Counter.UNKNOWN_ACTORS) > summary.total(Counter.ACTOR_OPENS)) {
            return "the capture lacks the first bunch of most actors, which names their class; see the warnings";
        }
        if (summary.connections().stream().anyMatch(ConnectionSummary::hasSchema)) {
            return "the project or schema does not cover the rest; 'unbunch schema check' lists it by class";
        }
        return "the rest is the game's own; --project DIR names it from the game's project folder";
    }
}
