package dev.unbunch.cli;

import dev.unbunch.terminal.Console;
import java.io.IOException;

/** A command whose flags Picocli has filled in. It fails by throwing {@link CommandException}. */
interface Subcommand {
    void run(Console console) throws IOException;
}
