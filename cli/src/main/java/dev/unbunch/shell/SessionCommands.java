package dev.unbunch.shell;

import dev.unbunch.source.TimeWindow;
import dev.unbunch.summary.Summary;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TextTable;
import dev.unbunch.terminal.Times;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that open, choose and explain sessions. Picocli calls them. */
@Command(name = "")
final class SessionCommands {
    private final Sessions sessions;
    private final Commands commands;
    private final Console console;

    SessionCommands(Sessions sessions, Commands commands, Console console) {
        this.sessions = sessions;
        this.commands = commands;
        this.console = console;
    }

    @Command(
            description = "Decode a session, and make it the current one.",
            footer = {"  open match.pcap", "  open old.pcap as before --schema game.json"})
    void open(
            @Parameters(
                            paramLabel = "FILE... [as NAME]",
                            arity = "1..*",
                            hideParamSyntax = true,
                            description = "Captures, a recording or an exported folder.")
                    List<String> words,
            @Option(names = "--engine", paramLabel = "VERSION", description = "Decode as this engine version.")
                    @Nullable
                    String engine,
            @Option(names = "--profile", paramLabel = "FILE", description = "Decode with this profile.") @Nullable
                    String profile,
            @Option(names = "--schema", paramLabel = "FILE", description = "The game's classes.") @Nullable
                    String schema,
            @Option(names = "--project", paramLabel = "DIR", description = "Take the classes from this project folder.")
                    @Nullable
                    List<String> projects,
            @Option(names = "--editor", description = "Count the members that only the editor has.") boolean editor,
            @Option(names = "--tags", paramLabel = "FILE", description = "Names for gameplay tags.") @Nullable
                    String tags,
            @Option(names = "--keys", paramLabel = "FILE", description = "Decrypt with these keys.") @Nullable
                    String keys)
            throws IOException {
        int as = words.size() > 2 && words.get(words.size() - 2).equalsIgnoreCase("as")
                ? words.size() - 2
                : words.size();
        List<String> flags = new ArrayList<>();
        BiConsumer<String, @Nullable String> add =
                (flag, value) -> flags.addAll(value == null ? List.of() : List.of(flag + "=" + value));
        add.accept("--engine", engine);
        add.accept("--profile", profile);
        add.accept("--schema", schema);
        Objects.requireNonNullElse(projects, List.<String>of()).forEach(project -> add.accept("--project", project));
        add.accept("--editor", editor ? "true" : null);
        add.accept("--tags", tags);
        add.accept("--keys", keys);
        Sessions.Session session = sessions.open(
                words.subList(0, as).stream().map(Path::of).toList(),
                as == words.size() ? null : words.get(as + 1),
                flags,
                commands.decoding(flags, console),
                console);
        List<Sessions.Session> members = sessions.membersOf(session);
        if (!members.isEmpty()) {
            console.note("Opened " + session.name() + ", which is " + members.size() + " sessions: "
                    + Escapes.clip(members.stream().map(Sessions.Session::name).collect(Collectors.joining(", ")), 200)
                    + ".");
            return;
        }
        console.note("Opened " + session.name() + ": "
                + Units.count(session.summary().connections().size(), "connection") + ", "
                + Units.duration(seconds(session)) + ".");
    }

    private static double seconds(Sessions.Session session) {
        return session.summary().sessions().stream()
                .mapToDouble(Summary.Session::duration)
                .sum();
    }

    @Command(description = "List the open sessions.", footer = "  sessions")
    void sessions() {
        TextTable table = new TextTable("", "Name", ">Connections", ">Length", "From");
        for (Sessions.Session session : sessions.all()) {
            table.add(
                    session.equals(sessions.currentOrNull()) ? "*" : "",
                    session.name(),
                    Units.count(session.summary().connections().size()),
                    Units.duration(seconds(session)),
                    session.export() != null
                            ? "in " + session.export()
                            : session.files().stream().map(Path::toString).collect(Collectors.joining(" ")));
        }
        console.table(table);
    }

    @Command(description = "Make a session the current one.", footer = "  use before")
    void use(@Parameters(paramLabel = "SESSION", description = "Its name.") String name) {
        sessions.use(sessions.named(name));
    }

    @Command(
            description = "Narrow what follows to a part of the sessions.",
            footer = {"  window 3:10 3:20", "  window 3:10", "  window off"})
    void window(
            @Parameters(
                            index = "0",
                            paramLabel = "SINCE",
                            arity = "0..1",
                            description = "A time such as 190 or 3:10, or 'off'. With none, the window is shown.")
                    @Nullable
                    String since,
            @Parameters(
                            index = "1",
                            paramLabel = "UNTIL",
                            arity = "0..1",
                            description = "The first moment that is left out. The default is the end.")
                    @Nullable
                    String until,
            @Option(names = "--no-join", description = "Leave out each player's join.") boolean withoutJoin) {
        if (since != null && until == null && since.matches("(?i)off|all|none|clear|reset")) {
            sessions.setWindow(new TimeWindow(0, null, withoutJoin));
        } else if (since != null || withoutJoin) {
            sessions.setWindow(Times.window(since, until, withoutJoin));
        }
        String state = "Window: " + sessions.window() + ".";
        if (since == null && !withoutJoin) {
            console.println(state);
        } else {
            console.note(state + (sessions.window().coversAll() ? "" : " SQL still sees all; 'window off' ends it."));
        }
    }

    @Command(description = "Forget a session.", footer = "  close before")
    void close(
            @Parameters(
                            paramLabel = "SESSION",
                            arity = "0..1",
                            description = "Its name. The default is the current one.")
                    @Nullable
                    String name)
            throws IOException {
        sessions.close(name == null ? sessions.current() : sessions.named(name));
    }

    @Command(description = "List the tables that SQL can read.", footer = "  tables")
    void tables() {
        TextTable table = new TextTable("Table", "Holds");
        Tables.ALL.forEach(one -> table.add(one.name(), one.description().replace("`", "")));
        console.wrapped(table);
    }

    @Command(description = "Explain a table's columns.", footer = "  describe actors")
    void describe(@Parameters(paramLabel = "TABLE", description = "Its name.") String name) {
        String bare = name.substring(name.indexOf('.') + 1);
        Table<?> found = Tables.ALL.stream()
                .filter(table -> table.name().equalsIgnoreCase(bare))
                .findAny()
                .orElseThrow(() -> CommandException.usage("there is no table '" + name + "'; 'tables' lists them"));
        TextTable table = new TextTable("Column", "Type", "Meaning");
        found.columns()
                .forEach(column -> table.add(
                        column.name(), column.type().sql(), column.description().replace("`", "")));
        console.wrapped(table);
    }
}
