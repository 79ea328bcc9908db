package dev.unbunch.cli;

import dev.unbunch.source.Inputs;
import dev.unbunch.terminal.Console;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files of a command that reads any number of sessions. */
final class InputOptions {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description =
                    "Captures, which are merged by time into one session; a replay; - for standard input; or an exported folder.")
    private List<Path> paths = List.of();

    @Option(
            names = "--each",
            description = "Analyse every capture separately instead of merging them, also those in subfolders.")
    private boolean each;

    @Mixin
    private final OffsetOptions offsets = new OffsetOptions();

    Inputs resolve(Console console) {
        return offsets.shift(Inputs.of(paths, each, console));
    }
}
