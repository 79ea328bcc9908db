package dev.unbunch.shell;

import dev.unbunch.session.Decoding;
import dev.unbunch.terminal.Console;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

/** The commands of the command line, as the shell needs them. */
public interface Commands {
    /** The flags that say how to decode. A session keeps them, each as one word: {@code --schema=game.json}. */
    List<String> DECODING_FLAGS =
            List.of("--engine", "--profile", "--schema", "--project", "--editor", "--tags", "--keys");
    /** Runs one, reports its failure, and returns its exit status. */
    int run(Console console, List<String> words);

    /** Reports the failure of one of the shell's own, and returns the exit status for it. */
    int report(Console console, Throwable failure);

    /** The definition of each, by name. */
    Map<String, CommandLine> definitions();

    /** The decoding that flags such as {@code --schema} ask for. */
    Decoding decoding(List<String> flags, Console console);
}
