package dev.unbunch.terminal;

import dev.unbunch.source.Inputs;
import dev.unbunch.source.TimeWindow;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that narrow a command to a part of its sessions. */
public final class WindowOptions {
    @Option(
            names = "--since",
            paramLabel = "TIME",
            description = "Count from this time after the session's start, such as 190 or 3:10.")
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "TIME", description = "Count up to, but not including, this time.")
    private @Nullable String until;

    @Option(
            names = "--no-join",
            description = "Leave out each player's join: everything until one second after their first actor arrives.")
    private boolean withoutJoin;

    public Inputs apply(Inputs inputs) {
        return inputs.within(over(TimeWindow.WHOLE));
    }

    /** The window that the flags give. Without a time among them, that of a standing window holds. */
    public TimeWindow over(TimeWindow standing) {
        return since == null && until == null
                ? new TimeWindow(standing.since(), standing.until(), withoutJoin || standing.withoutJoin())
                : Times.window(since, until, withoutJoin || standing.withoutJoin());
    }
}
