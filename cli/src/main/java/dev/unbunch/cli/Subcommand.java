package dev.unbunch.cli;

import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import java.io.IOException;

/** A command whose flags Picocli has filled in. It fails by throwing {@link CommandException}. */
interface Subcommand {
    /** The exit status for a difference, or a finding that is an error. */
    int FOUND = 1;

    void run(Console console) throws IOException;

    /** The exit status, once it has run without failing. */
    default int status() {
        return 0;
    }
}
