package dev.unbunch.shell;

import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TableRowWriter;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Runs statements against the open sessions. Where they come from is up to its caller. */
public final class Shell implements Closeable {
    private static final Set<String> LEAVING = Set.of("exit", "quit");

    /** These show their progress as they go, so their output is never held for a pager. */
    private static final Set<String> LIVE = Set.of("capture", "rerun", "serve", "play", "record", "demo", "open");

    final Sessions sessions = new Sessions();
    final Commands commands;
    private final Console console;
    private boolean left;

    public Shell(Commands commands, Console console) throws IOException {
        this.commands = commands;
        this.console = console;
    }

    /** Whether {@code exit} has been given. */
    boolean hasLeft() {
        return left;
    }

    static boolean isLive(String statement) {
        return LIVE.contains(statement.strip().split("\\s", 2)[0]);
    }

    /** The shell's own commands by name, writing to that console. */
    Map<String, CommandLine> ownCommands(Console target) {
        Map<String, CommandLine> own = new LinkedHashMap<>();
        for (Object holder :
                List.of(new SessionCommands(sessions, commands, target), new QuestionCommands(sessions, target))) {
            own.putAll(new CommandLine(holder)
                    .registerConverter(Path.class, new PathConverter())
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExpandAtFiles(false)
                    .getSubcommands());
        }
        return own;
    }

    /** Opens a session as {@code open} does, and returns the exit status. */
    public int open(Path file, List<String> flags) {
        return guarded(
                console,
                () -> command(
                        Stream.of(List.of("open"), flags, List.of("--", file.toString()))
                                .flatMap(List::stream)
                                .toList(),
                        console));
    }

    /** Runs a script to its end or its first error. A difference or a finding does not stop it, and makes the status 1. */
    public int runScript(BufferedReader script) throws IOException {
        int status = 0;
        String pending = "";
        for (boolean more = true; more && !left; ) {
            String line = script.readLine();
            more = line != null;
            if (more && Statements.isSql(pending) && line.strip().startsWith("#")) {
                continue;
            }
            pending += more ? (endsSql(pending, line) ? ";" : "") + line.replace("\uFEFF", "") + "\n" : ";";
            for (pending = Statements.skipComments(pending);
                    !left && !pending.isEmpty() && (!more || Statements.end(pending) >= 0); ) {
                int end = Statements.end(pending) < 0 ? pending.length() - 1 : Statements.end(pending);
                status = Math.max(status, execute(pending.substring(0, end), console));
                if (status > 1) {
                    return status;
                }
                pending = Statements.skipComments(pending.substring(end + 1));
            }
        }
        return status;
    }

    /** SQL whose semicolon was left out ends where it is complete and the next line is a command. */
    private boolean endsSql(String pending, String next) throws IOException {
        String word = next.split("[\\s;]", 2)[0];
        boolean command = !pending.isEmpty()
                && (LEAVING.contains(word)
                        || commands.definitions().containsKey(word)
                        || ownCommands(console).containsKey(word));
        return command && sessions.database(sessions.currentOrNull()).parses(pending);
    }

    /** Runs one statement, reports its failure, and returns its exit status. */
    int execute(String statement, Console target) {
        return guarded(target, () -> {
            if (!Statements.isSql(statement)) {
                List<String> words = Statements.wordsAroundSql(statement);
                return words.isEmpty() ? 0 : command(words, target);
            }
            sessions.databaseFor(statement, sessions.currentOrNull())
                    .query(
                            statement,
                            (names, numeric) -> new TableRowWriter(target.out(), names, numeric, target.width()),
                            target.cancellation());
            return 0;
        });
    }

    private int guarded(Console target, Callable<Integer> work) {
        target.cancellation().reset();
        try {
            int status = work.call();
            target.flush();
            return status;
        } catch (Console.OutputClosedException e) {
            throw e;
        } catch (Exception | OutOfMemoryError e) {
            Throwable cause = e instanceof CommandLine.ExecutionException && e.getCause() != null ? e.getCause() : e;
            return commands.report(target, cause instanceof IOException io ? new UncheckedIOException(io) : cause);
        }
    }

    private int command(List<String> words, Console target) throws IOException {
        String name = words.get(0);
        Map<String, CommandLine> own = ownCommands(target);
        if (LEAVING.contains(name)) {
            left = true;
        } else if (name.equals("help")
                || name.equals("?")
                || (own.containsKey(name) && (words.contains("--help") || words.contains("-h")))) {
            new Help(own, commands, target)
                    .print(own.containsKey(name) ? List.of(name) : words.subList(1, words.size()));
        } else if (own.containsKey(name)) {
            runOwn(own.get(name), words);
        } else if (commands.definitions().containsKey(name) && !name.equals("shell")) {
            return new SharedCommand(sessions, commands).run(words, target);
        } else {
            // A key file may have been taken for a script, so a long word is not quoted whole.
            throw CommandException.usage("unknown command '" + name.replaceAll("([\\w+/-]{6})[\\w+/-]{24,}", "$1...")
                    + "'; "
                    + Help.suggest(
                            name, Stream.concat(own.keySet().stream(), commands.definitions().keySet().stream())));
        }
        return 0;
    }

    /** A question may name the session that it is for, which is current only while it runs. */
    private void runOwn(CommandLine command, List<String> words) {
        List<String> rest = new ArrayList<>(words);
        Sessions.Session before = sessions.currentOrNull();
        Sessions.Session named = null;
        for (int i = 1;
                named == null && i < rest.size() && command.getParent().getCommand() instanceof QuestionCommands;
                i++) {
            // Names are lower case. Anything else is the question's own word: Arena is a class, even beside
            // the session arena.
            named = rest.get(i).equals(rest.get(i).toLowerCase(Locale.ROOT)) ? sessions.find(rest.get(i)) : null;
            if (named != null) {
                rest.remove(i);
                sessions.use(named);
            }
        }
        try {
            new CommandLine.RunLast().execute(command.getParent().parseArgs(rest.toArray(String[]::new)));
        } finally {
            if (named != null && before != null) {
                sessions.use(before);
            }
        }
    }

    @Override
    public void close() throws IOException {
        sessions.close();
    }
}
