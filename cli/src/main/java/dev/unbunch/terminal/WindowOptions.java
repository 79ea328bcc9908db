package dev.unbunch.cli;

import dev.unbunch.source.Inputs;
import dev.unbunch.terminal.Times;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that narrow a command to a part of its sessions. */
final class WindowOptions {
    @Option(
            names = "--since",
            paramLabel = "TIME",
            description = "Count from this time after the session's start, such as 190 or 3:10.")
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "TIME", description = "Count up to this time, which is itself left out.")
    private @Nullable String until;

    @Option(
            names = "--no-join",
            description = "Leave out each player's join: all until a second after their first actor.")
    private boolean withoutJoin;

    Inputs apply(Inputs inputs) {
        return inputs.within(Times.window(since, until, withoutJoin));
    }
}
