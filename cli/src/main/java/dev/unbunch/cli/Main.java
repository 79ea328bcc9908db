package dev.unbunch.cli;

import static java.util.Objects.requireNonNull;

import dev.unbunch.files.TemporaryDisk;
import dev.unbunch.platform.Platform;
import dev.unbunch.shell.PathConverter;
import dev.unbunch.source.ReadFiles;
import dev.unbunch.task.AnalysisException;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.InvalidRequestException;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.Interrupt;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The entry point: parses the command line, runs the command, and turns its failure into a line and an exit status. */
@Command(
        name = "unbunch",
        description = "Capture, decode, replay and compare the network traffic of Unreal Engine games.",
        abbreviateSynopsis = true,
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        usageHelpWidth = 100,
        sortOptions = false,
        footerHeading = "%nExample:%n",
        footer = {"  unbunch demo", "  unbunch summary match.pcap", "  unbunch help summary"})
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            SummaryCommand.class,
            PacketsCommand.class,
            ShowCommand.class,
            QueryCommand.class,
            ExportCommand.class,
            CaptureCommand.class,
            ServeCommand.class,
            RecordCommand.class,
            PlayCommand.class,
            RerunCommand.class,
            DiffCommand.class,
            DiagnoseCommand.class,
            AdviseCommand.class,
            ReportCommand.class,
            AnnotateCommand.class,
            RedactCommand.class,
            ShellCommand.class,
            SchemaCommand.class);

    @Option(names = "--debug", scope = CommandLine.ScopeType.INHERIT, description = "Show the stack trace of an error.")
    private boolean debug;

    private final Console console;

    private Main(Console console) {
        this.console = console;
    }

    public static void main(String[] args) {
        // Some locales have digits of their own, which neither SQL nor a script would read.
        Locale.setDefault(Locale.Category.FORMAT, Locale.ROOT);
        // Picocli would open every jar in search of Groovy, and load converters for types that no option has.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        TemporaryDisk.adoptLibraryFiles();
        Interrupt.exit(run(Console.system(), Platform.CURRENT.arguments(args)));
    }

    /** Runs one command line, and returns its exit status. */
    public static int run(Console console, String... args) {
        Main main = new Main(console);
        int status = 0;
        try {
            status = main.execute(args.length > 0 && args[0].equals("help") ? asHelpFlag(args) : args);
            console.flush();
            return status;
        } catch (Console.OutputClosedException e) {
            // A difference or a finding still counts if only its text was not read.
            return status;
        } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
            status = report(console, e);
            if (main.debug) {
                e.printStackTrace(console.err());
            }
            return status;
        }
    }

    /** {@code help export} means {@code export --help}. */
    private static String[] asHelpFlag(String[] args) {
        return Stream.concat(Stream.of(args).skip(1), Stream.of("--help")).toArray(String[]::new);
    }

    /** The whole tree of commands, from which the man pages are made. */
    static CommandLine allCommands() {
        return new Main(Console.silent()).commandLine(COMMANDS);
    }

    private CommandLine commandLine(List<Class<?>> commands) {
        CommandLine line = new CommandLine(this);
        // A lambda that names a type of Picocli would keep that type out of the launcher's archive of classes.
        for (Class<?> command : commands) {
            line.addSubcommand(command);
        }
        return line.registerConverter(Path.class, new PathConverter())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);
    }

    /** Reflecting on a command takes tens of milliseconds, so the others are passed over by their classes' names. */
    private static List<Class<?>> commandsFor(String word) {
        for (Class<?> type : COMMANDS) {
            if (type.getSimpleName().equalsIgnoreCase(word + "Command")
                    && type.getAnnotation(Command.class).name().equals(word)) {
                return List.of(type);
            }
        }
        return COMMANDS;
    }

    private int execute(String[] args) {
        CommandLine line = commandLine(args.length == 0 ? COMMANDS : commandsFor(args[0]));
        PrintWriter out = new PrintWriter(console.out());
        line.setOut(out).setErr(console.err());
        CommandLine.ParseResult parsed = line.parseArgs(args);
        if (!parsed.hasSubcommand() && !parsed.unmatched().isEmpty()) {
            // Picocli forgives anything beside --help, so a mistyped command would get the general help.
            throw new CommandLine.UnmatchedArgumentException(line, parsed.unmatched());
        }
        if (CommandLine.printHelpIfRequested(parsed)) {
            return 0;
        }
        if (!parsed.hasSubcommand()) {
            line.usage(console.err());
            return CommandException.USAGE;
        }
        List<CommandLine> path = parsed.asCommandLineList();
        return run(path.get(path.size() - 1));
    }

    private int run(CommandLine line) {
        int inherited = console.threads();
        int threads = line.getParseResult().matchedOptionValue(DecodingOptions.THREADS, inherited);
        if (threads < 1) {
            throw CommandException.usage(DecodingOptions.THREADS + " takes a number from 1 up");
        }
        console.setThreads(threads);
        ReadFiles outer = console.readFiles();
        try {
            console.setReadFiles(FileArguments.check(line.getCommandSpec(), outer));
            Subcommand command = line.getCommand();
            command.run(console);
            return command.status();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            console.setThreads(inherited);
            console.setReadFiles(outer);
        }
    }

    /** Says in a line why a command failed, and returns the exit status for that. */
    static int report(Console console, Throwable failure) {
        int status = CommandException.FAILURE;
        String message;
        if (failure instanceof CommandException known) {
            status = known.exitCode();
            message = known.getMessage();
        } else if (failure instanceof AnalysisException known) {
            status = known instanceof InvalidRequestException ? CommandException.USAGE : CommandException.FAILURE;
            message = known.getMessage();
        } else if (failure instanceof ParameterException wrong) {
            status = CommandException.USAGE;
            message = explain(wrong);
        } else if (failure instanceof UncheckedIOException io) {
            message = DataAccessException.describe(requireNonNull(io.getCause()));
        } else if (failure instanceof InvalidPathException path) {
            message = Platform.CURRENT.explain(path);
        } else if (failure instanceof OutOfMemoryError) {
            message = "out of memory; give Java more, as in " + Platform.CURRENT.javaOption("-Xmx4g");
        } else {
            message = "internal error: " + failure + "; --debug shows where";
        }
        console.note("unbunch: "
                + (status == CommandException.FAILURE ? TemporaryDisk.explain(String.valueOf(message)) : message));

        return status;
    }

    private static String explain(ParameterException wrong) {
        if (wrong.getCause() instanceof InvalidPathException path) {
            return Platform.CURRENT.explain(path);
        }
        String help = "see '"
                + wrong.getCommandLine().getCommandSpec().qualifiedName().strip() + " --help'";
        if (wrong instanceof CommandLine.UnmatchedArgumentException unmatched) {
            String word = unmatched.getUnmatched().get(0);
            List<String> suggestions = wrong.getCommandLine().getParent() == null && new File(word).isFile()
                    ? List.of("summary " + word)
                    : unmatched.getSuggestions();
            String kind = unmatched.isUnknownOption()
                    ? "unknown option"
                    : wrong.getCommandLine().getParent() == null ? "unknown command" : "unexpected argument";
            return kind + " '" + word + "'; "
                    + (suggestions.isEmpty() ? help : "did you mean '" + suggestions.get(0) + "'?");
        }
        if (wrong.getArgSpec() != null && wrong.getArgSpec().type().isEnum() && wrong.getValue() != null) {
            return (wrong.getArgSpec() instanceof CommandLine.Model.OptionSpec option
                            ? option.longestName()
                            : wrong.getArgSpec().paramLabel())
                    + " cannot be '" + wrong.getValue() + "'; use "
                    + Stream.of(wrong.getArgSpec().type().getEnumConstants())
                            .map(choice -> choice.toString().toLowerCase(Locale.ROOT))
                            .collect(Collectors.joining(", "));
        }
        return wrong.getMessage() + "; " + help;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "unbunch " + Objects.toString(Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
