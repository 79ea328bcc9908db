package dev.unbunch.shell;

import dev.unbunch.export.SessionTables;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Dataset;
import dev.unbunch.source.Inputs;
import dev.unbunch.source.TimeWindow;
import dev.unbunch.sql.Database;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryJson;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sessions that are open. Each is decoded once, and is a schema of one database. */
final class Sessions implements Closeable {
    /**
     * An open session.
     *
     * @param files what it was opened from
     * @param flags those that it was decoded with
     * @param export the name of the export of several sessions that it is one of
     */
    record Session(
            String name,
            List<Path> files,
            List<String> flags,
            Decoding decoding,
            SessionTables tables,
            Summary summary,
            @Nullable String export) {
        /** Whether its packets can be read again. */
        boolean hasPackets() {
            return tables.datasets().size() == 1
                    && tables.decoded().size() == 1
                    && files.stream().allMatch(Files::exists);
        }
    }

    /** The questions do not need these, and they are the slowest to write. */
    private static final List<Table<?>> WINDOW_TABLES = Tables.ALL.stream()
            .filter(table -> !List.of("packets", "bunches", "savings").contains(table.name()))
            .toList();

    private static final String WINDOW_SCHEMA = "the window";

    /** Names that DuckDB gives to schemas and databases of its own. */
    private static final Set<String> RESERVED =
            Set.of("main", "temp", "system", "information_schema", "pg_catalog", "as");

    private final ScratchFolder scratch = ScratchFolder.temporary();
    private final Map<String, Session> open = new LinkedHashMap<>();
    private @Nullable Database database;
    private @Nullable Session current;
    private int opened;

    /** The schemas that the database has. Those of an export's sessions are made when first asked for, as they can be many. */
    private final Set<String> schemas = new HashSet<>();

    private TimeWindow window = TimeWindow.WHOLE;

    /** The tables of the window that was last asked about, and the session that they are a part of. */
    private @Nullable Session part;

    private @Nullable Session partOf;

    TimeWindow window() {
        return window;
    }

    void setWindow(TimeWindow chosen) {
        window = chosen;
    }

    /** A new name in the shell's temporary folder. */
    Path temporary(String suffix) {
        return scratch.path().resolve(++opened + suffix);
    }

    Collection<Session> all() {
        return open.values();
    }

    @Nullable
    Session find(String name) {
        return open.get(name.toLowerCase(Locale.ROOT));
    }

    Session named(String name) {
        Session session = find(name);
        if (session == null) {
            throw CommandException.usage("no session is named '" + name + "'; "
                    + (open.isEmpty() ? "open one with: open FILE" : "there are " + String.join(", ", open.keySet())));
        }
        return session;
    }

    @Nullable
    Session currentOrNull() {
        return current;
    }

    Session current() {
        if (current == null) {
            throw CommandException.usage("no session is open; open one with: open FILE");
        }
        return current;
    }

    /** With no {@code name}, one is made from the first file's. It becomes the current session. */
    Session open(List<Path> files, @Nullable String name, List<String> flags, Decoding decoding, Console console)
            throws IOException {
        String chosen = name == null ? nameFor(files.get(0)) : name.toLowerCase(Locale.ROOT);
        if (!chosen.matches("[a-z_][a-z0-9_]*") || RESERVED.contains(chosen)) {
            throw CommandException.usage(
                    "'" + chosen + "' cannot be a session's name; use letters, digits and _, and none of "
                            + String.join(", ", new TreeSet<>(RESERVED)));
        } else if (open.containsKey(chosen)) {
            throw CommandException.usage(
                    "a session is named '" + chosen + "' already; close it, or choose another name");
        } else if (files.contains(Path.of("-"))) {
            throw CommandException.usage("the shell reads its commands from standard input; name a file");
        }
        SessionTables tables = decode(Inputs.of(files, false, console), decoding, Tables.ALL, console);
        tables.warnings(false).forEach(console::warn);
        current = new Session(chosen, files, flags, decoding, tables, tables.summary(), null);
        open.put(chosen, current);
        if (current.summary.sessions().size() > 1) {
            openMembers(current);
        }
        closeDatabase();
        return current;
    }

    private SessionTables decode(Inputs inputs, Decoding decoding, List<Table<?>> tables, Console console)
            throws IOException {
        Path folder = temporary("");
        try {
            return SessionTables.of(inputs, decoding, tables, folder, console);
        } catch (IOException | RuntimeException e) {
            ScratchFolder.deleteTree(folder);
            throw e;
        }
    }

    private void openMembers(Session export) {
        for (Dataset dataset : export.tables.datasets()) {
            for (Summary summary : SummaryJson.read(dataset)) {
                String id = summary.sessions().get(0).session();
                Dataset own = dataset.only(id);
                String name = nameFor(Path.of(id.replaceFirst("-\\p{XDigit}{8}(?=(-redacted)?$)", "")));
                open.put(
                        name,
                        new Session(
                                name,
                                List.of(own.argument()),
                                List.of(),
                                export.decoding,
                                new SessionTables(List.of(own), List.of()),
                                summary,
                                export.name));
            }
        }
    }

    /** The sessions of an export of several. */
    List<Session> membersOf(Session export) {
        return open.values().stream()
                .filter(one -> export.name.equals(one.export))
                .toList();
    }

    /** The session that a question is about: the current one, or the first of an export, whose sessions do not share a clock. */
    Session asked(Console console) {
        List<Session> members = membersOf(current());
        if (members.isEmpty()) {
            return current();
        }
        console.note("This is " + members.get(0).name + ", the first of the " + members.size() + " sessions of "
                + current().name + "; 'use NAME' picks another.");
        return members.get(0);
    }

    /** What a session holds in a window. A capture is decoded again for it, which gives what its tables cannot. */
    Session within(Session session, TimeWindow wanted, Console console) throws IOException {
        if (wanted.coversAll()) {
            return session;
        }
        if (part == null || !session.equals(partOf) || !wanted.equals(part.summary.window())) {
            forgetPart();
            Inputs inputs = session.hasPackets()
                            && session.files.stream()
                                    .allMatch(file -> Files.isRegularFile(file) || Files.isDirectory(file))
                    ? Inputs.of(session.files, false, console)
                    : new Inputs(List.of(), session.tables.datasets(), false, wanted);
            SessionTables tables = decode(inputs.within(wanted), session.decoding, WINDOW_TABLES, console);
            tables.warnings(false).stream()
                    .filter(warning -> !session.summary.warnings().contains(warning))
                    .forEach(console::warn);
            part = new Session(
                    WINDOW_SCHEMA, session.files, session.flags, session.decoding, tables, tables.summary(), null);
            partOf = session;
            closeDatabase();
        }
        return part;
    }

    private void forgetPart() throws IOException {
        Session old = part;
        part = null;
        if (old != null) {
            drop(old);
        }
    }

    private String nameFor(Path file) {
        String stem = String.valueOf(file.toAbsolutePath().normalize().getFileName())
                .replaceFirst("(?i)(\\.[a-z]+)*$", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9_]+", "_");
        return unused(stem.matches("[a-z_].*") && !RESERVED.contains(stem) ? stem : "s" + stem);
    }

    /** That name, with a number if it is taken. */
    String unused(String stem) {
        String name = stem;
        for (int number = 2; open.containsKey(name); number++) {
            name = stem + number;
        }
        return name;
    }

    void use(Session session) {
        current = session;
    }

    void close(Session session) throws IOException {
        for (Session member : membersOf(session)) {
            close(member);
        }
        forgetPart();
        open.remove(session.name);
        if (session.equals(current)) {
            current = open.values().stream().reduce((earlier, later) -> later).orElse(null);
        }
        drop(session);
    }

    private void drop(Session session) throws IOException {
        schemas.remove(session.name);
        database(current).rows("DROP SCHEMA IF EXISTS \"" + session.name + "\" CASCADE");
        for (Dataset dataset : session.tables.datasets()) {
            if (session.export == null && dataset.root().startsWith(scratch.path())) {
                ScratchFolder.deleteTree(dataset.root());
            }
        }
    }

    /**
     * The database, with a session's tables under their bare names. It is kept in a file, so that the user's own tables
     * outlast the reopening that each new session needs: what SQL may read is fixed when it opens.
     */
    Database database(@Nullable Session session) throws IOException {
        if (database == null) {
            Map<String, List<Dataset>> roots = new LinkedHashMap<>();
            Stream.concat(open.values().stream(), Stream.ofNullable(part))
                    .filter(one -> one.export == null)
                    .forEach(one -> roots.put(one.name, one.tables.datasets()));
            database = new Database(roots, Tables.ALL, scratch.path().resolve("unbunch-shell.duckdb"));
        }
        if (session != null && session.export != null && schemas.add(session.name)) {
            database.addSchema(session.name, session.tables.datasets(), Tables.ALL);
        }
        database.rows(
                "SET search_path = " + Database.literal(session == null ? "main" : "main,\"" + session.name + '"'));
        return database;
    }

    /** The database for the user's SQL, with every session that it names. */
    Database databaseFor(String sql, @Nullable Session session) throws IOException {
        for (String word : sql.split("\\W+", -1)) {
            Session named = find(word);
            if (named != null) {
                database(named);
            }
        }
        return database(session);
    }

    private void closeDatabase() throws IOException {
        if (database != null) {
            database.close();
            database = null;
        }
    }

    @Override
    public void close() throws IOException {
        try (scratch) {
            closeDatabase();
        }
    }
}
