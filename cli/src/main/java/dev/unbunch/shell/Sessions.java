package dev.unbunch.shell;

import dev.unbunch.export.SessionTables;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Dataset;
import dev.unbunch.source.Inputs;
import dev.unbunch.sql.Database;
import dev.unbunch.summary.Summary;
import dev.unbunch.table.Tables;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The sessions that are open. Each is decoded once, and is a schema of one database. */
final class Sessions implements Closeable {
    /**
     * An open session.
     *
     * @param files what it was opened from
     * @param flags those that it was decoded with
     */
    record Session(String name, List<Path> files, List<String> flags, SessionTables tables, Summary summary) {
        /** Whether its packets can be read again. */
        boolean hasPackets() {
            return tables.datasets().size() == 1 && tables.decoded().size() == 1;
        }
    }

    /** Names that DuckDB gives to schemas and databases of its own. */
    private static final Set<String> RESERVED =
            Set.of("main", "temp", "system", "information_schema", "pg_catalog", "as");

    private final ScratchFolder scratch = ScratchFolder.temporary();
    private final Map<String, Session> open = new LinkedHashMap<>();
    private @Nullable Database database;
    private @Nullable Session current;
    private int opened;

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
        Path folder = temporary("");
        try {
            SessionTables tables =
                    SessionTables.of(Inputs.of(files, false, console), decoding, Tables.ALL, folder, console);
            tables.warnings(false).forEach(console::warn);
            current = new Session(chosen, files, flags, tables, tables.summary());
        } catch (IOException | RuntimeException e) {
            ScratchFolder.deleteTree(folder);
            throw e;
        }
        open.put(chosen, current);
        closeDatabase();
        return current;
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
        open.remove(session.name);
        if (session.equals(current)) {
            current = open.values().stream().reduce((earlier, later) -> later).orElse(null);
        }
        database(current).rows("DROP SCHEMA IF EXISTS \"" + session.name + "\" CASCADE");
        for (Dataset dataset : session.tables.datasets()) {
            if (dataset.root().startsWith(scratch.path())) {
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
            Map<String, List<Dataset>> schemas = new LinkedHashMap<>();
            open.forEach((name, one) -> schemas.put(name, one.tables.datasets()));
            database = new Database(schemas, Tables.ALL, scratch.path().resolve("unbunch-shell.duckdb"));
        }
        database.rows(
                "SET search_path = " + Database.literal(session == null ? "main" : "main,\"" + session.name + '"'));
        return database;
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
