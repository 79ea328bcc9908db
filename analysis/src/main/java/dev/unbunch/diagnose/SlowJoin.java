package dev.unbunch.diagnose;

import dev.unbunch.control.MessageType;
import dev.unbunch.session.Login;
import java.util.List;
import java.util.Set;

/** Finds the step that held up a join which succeeded. */
final class SlowJoin {
    private static final long SECOND = 1_000_000_000L;

    /** Every step but the loading of the map takes a round trip or two. */
    private static final long SLOW_ANSWER = 5 * SECOND;

    private static final long SLOW_LOADING = 15 * SECOND;

    /** The client answers Welcome with Netspeed at once, and sends Join when it has loaded the map. */
    private static final Set<String> BEFORE_LOADING =
            Set.of(MessageType.WELCOME.toString(), MessageType.NETSPEED.toString());

    private SlowJoin() {}

    /** Whether the client loads the map after that step. */
    static boolean loadsAfter(String step) {
        return BEFORE_LOADING.contains(step);
    }

    static void judge(EndedConnection connection, Reporter reporter) {
        List<Login.Step> steps = connection.login().steps();
        if (connection.login().result() != Login.Outcome.JOINED
                || reporter.session().window().withoutJoin()) {
            return;
        }
        // Without an Initial, the capture began after the join did.
        Login.Step first = connection.initials() > 0 ? new Login.Step("Initial", connection.start()) : steps.get(0);
        Login.Step previous = first;
        long longest = 0;
        String slowest = null;
        for (Login.Step step : steps) {
            long wait = step.time() - previous.time();
            boolean loading = loadsAfter(previous.name());
            // Where the capture lacks a step, the loading may lie in the wait.
            boolean mayLoad = loading || (!previous.equals(first) && !Login.isNext(previous.name(), step.name()));
            if (wait > longest && wait > (mayLoad ? SLOW_LOADING : SLOW_ANSWER)) {
                longest = wait;
                slowest = "from " + previous.name() + " to " + step.name()
                        + (loading ? ", while the client loads the map" : "");
            }
            previous = step;
            if (step.name().equals(Login.FIRST_ACTOR)) {
                break;
            }
        }
        if (slowest != null) {
            reporter.report(
                    Code.SLOW_JOIN,
                    Severity.WARNING,
                    connection.loginPackets(),
                    "the join took " + Reporter.duration(previous.time() - first.time()) + ", with "
                            + Reporter.duration(longest) + " " + slowest);
        }
    }
}
