package dev.unbunch.cli;

import static java.util.Objects.requireNonNull;

import dev.unbunch.files.TextFile;
import dev.unbunch.session.Decoding;
import dev.unbunch.shell.Commands;
import dev.unbunch.shell.Prompt;
import dev.unbunch.shell.Shell;
import dev.unbunch.terminal.Console;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "shell",
        description = {
            "Open, query and compare sessions interactively.",
            "It also reads statements from a pipe, -c or a script. Type help in it for its own commands."
        },
        footer = {
            "  unbunch shell before.pcap after.pcap",
            "  unbunch shell match.pcap -c \"top classes; SELECT count(*) FROM actors\""
        })
final class ShellCommand implements Subcommand, Commands {
    @Parameters(
            paramLabel = "FILE",
            arity = "0..*",
            description = "Sessions to open, each under its file's name. A text file is run as a script.")
    private List<Path> paths = List.of();

    @Option(
            names = {"-c", "--command"},
            paramLabel = "TEXT",
            description = "Run these statements and leave.")
    private List<String> statements = new ArrayList<>();

    @Option(
            names = {"-f", "--script"},
            paramLabel = "FILE",
            description = "Run this script and leave.")
    private @Nullable Path script;

    @Mixin
    @SuppressWarnings("UnusedVariable") // It declares the flags, which are passed on to 'open' as they were typed.
    private final DecodingOptions reading = new DecodingOptions();

    @Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    private @Nullable Map<String, CommandLine> definitions;
    private int status;

    @Override
    public void run(Console console) throws IOException {
        List<String> scripts = new ArrayList<>(statements);
        List<Path> scriptFiles = Stream.concat(paths.stream().filter(TextFile::isText), Stream.ofNullable(script))
                .toList();
        scriptFiles.forEach(file -> scripts.add(TextFile.read(file)));
        Terminal terminal = scripts.isEmpty() ? console.terminal() : null;
        Console target = terminal == null ? console.plain() : console;
        try (Shell shell = new Shell(this, target)) {
            for (Path file :
                    paths.stream().filter(path -> !scriptFiles.contains(path)).toList()) {
                status = shell.open(file, decodingFlags());
                if (status != 0) {
                    return;
                }
            }
            if (terminal != null) {
                new Prompt(shell, console, terminal).run();
            } else {
                status = shell.runScript(new BufferedReader(
                        scripts.isEmpty()
                                ? new InputStreamReader(console.standardInput(), StandardCharsets.UTF_8)
                                : new StringReader(String.join("\n;\n", scripts))));
            }
        }
    }

    private List<String> decodingFlags() {
        return requireNonNull(spec).commandLine().getParseResult().matchedOptions().stream()
                .filter(option -> DECODING_FLAGS.contains(option.longestName()))
                .distinct()
                .flatMap(option -> option.arity().max() == 0
                        ? Stream.of(option.longestName())
                        : option.originalStringValues().stream().map(value -> option.longestName() + "=" + value))
                .toList();
    }

    @Override
    public int status() {
        return status;
    }

    @Override
    public int run(Console console, List<String> words) {
        return Main.run(console, words.toArray(String[]::new));
    }

    @Override
    public int report(Console console, Throwable failure) {
        return Main.report(console, failure);
    }

    @Override
    public Map<String, CommandLine> definitions() {
        if (definitions == null) {
            definitions = Main.allCommands().getSubcommands();
        }
        return definitions;
    }

    @Override
    public Decoding decoding(List<String> flags, Console console) {
        return CommandLine.populateCommand(new DecodingOptions(), flags.toArray(String[]::new))
                .decoding(console);
    }
}
