package dev.unbunch.shell;

import static dev.unbunch.sql.ActorSql.LABEL;
import static dev.unbunch.sql.ActorSql.actor;

import dev.unbunch.source.TimeWindow;
import dev.unbunch.sql.Database;
import dev.unbunch.sql.Measures;
import dev.unbunch.sql.Row;
import dev.unbunch.sql.Stems;
import dev.unbunch.summary.Summary;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TableRowWriter;
import dev.unbunch.terminal.Times;
import dev.unbunch.terminal.WindowOptions;
import dev.unbunch.view.ReadShare;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Short commands for daily questions, each a query on one session. Picocli calls them. */
@Command(name = "")
final class QuestionCommands {

    private static final String CONNECTION = "Only this connection.";

    private final Sessions sessions;

    private final Console console;

    /** What the running question is about. */
    private Sessions.@Nullable Session subject;

    QuestionCommands(Sessions sessions, Console console) {
        this.sessions = sessions;
        this.console = console;
    }

    /** Makes that part of the session the question's subject. */
    private Sessions.Session narrowTo(TimeWindow window) throws IOException {
        subject = sessions.within(sessions.asked(console), window, console);
        return subject;
    }

    private Database database() throws IOException {
        return sessions.database(subject == null ? narrowTo(sessions.window()) : subject);
    }

    private void ask(String sql) throws IOException {
        database()
                .query(
                        sql,
                        (names, numeric) -> new TableRowWriter(console.out(), names, numeric, console.width()),
                        console.cancellation());
    }

    /** Without this line, a window that was set long ago makes a part pass for the whole. */
    private void nameWindow() {
        if (subject != null && subject.summary().window() != null) {
            console.println("Window: " + subject.summary().window());
        }
    }

    /** An older export lacks some tables, whose answer would otherwise read as "nothing was sent". */
    private void warnIfLacking(Sessions.Session session, String table) {
        Summary.Session first = session.summary().sessions().get(0);
        if (session.tables().datasets().stream()
                .noneMatch(dataset -> dataset.holds(table, first.session(), Instant.parse(first.start())))) {
            console.warn(session.name() + " is an export without the table " + table + "; export the capture again");
        }
    }

    static String of(@Nullable Integer connection) {
        return connection == null ? "true" : "connection_id = " + connection;
    }

    /** An id names its connection too. */
    private static @Nullable Integer connectionOf(@Nullable String wanted, @Nullable Integer given) {
        return given == null && wanted != null && wanted.matches("\\d{1,9}:\\d+")
                ? Integer.valueOf(wanted.substring(0, wanted.indexOf(':')))
                : given;
    }

    @Command(description = "List who connected.", footer = "  connections")
    void connections() throws IOException {
        ask("""
                SELECT connection_id AS id, player, client, login, round(duration, 1) AS seconds, bytes,
                  round(100 * (lost_packets + refused_packets) / nullif(lost_packets + refused_packets + acknowledged_packets + missed_packets, 0), 1) AS "loss%",
                  round(round_trip_ms)::BIGINT AS rtt, close_reason AS close
                FROM connections ORDER BY session, 1""");
        nameWindow();
    }

    @Command(description = "Show how each login went, step by step.", footer = "  login -c 2")
    void login(
            @Option(
                            names = {"-c", "--connection"},
                            paramLabel = "N",
                            description = CONNECTION)
                    @Nullable
                    Integer connection)
            throws IOException {
        narrowTo(TimeWindow.WHOLE);
        ask("""
                SELECT connection_id AS conn, packet_number AS packet, round(1000 * (time - min(time) OVER (PARTITION BY session, connection_id)))::BIGINT AS ms, direction AS dir, step, fields FROM (
                  SELECT session, connection_id, packet_number, time, direction, 'handshake ' || handshake AS step, '' AS fields FROM packets WHERE handshake IS NOT NULL
                  UNION ALL SELECT session, connection_id, packet_number, time, direction, name, fields FROM messages
                    WHERE name IN ('Hello', 'Upgrade', 'EncryptionAck', 'Challenge', 'Login', 'Welcome', 'Failure', 'Netspeed', 'Join') OR name LIKE 'Beacon%%'
                  UNION ALL SELECT session, connection_id, packet_number, time, 's2c', 'first actor', %s FROM actors WHERE actor_id = 1)
                WHERE %s ORDER BY session, 1, 2, step = 'Join'""".formatted(LABEL, of(connection)));
    }

    @Command(description = "List the control messages.", footer = "  messages -c 2")
    void messages(
            @Option(
                            names = {"-c", "--connection"},
                            paramLabel = "N",
                            description = CONNECTION)
                    @Nullable
                    Integer connection)
            throws IOException {
        ask(
                "SELECT round(time, 3) AS time, packet_number AS packet, connection_id AS conn, direction AS dir, name, fields FROM messages WHERE "
                        + of(connection) + " ORDER BY session, 2, name = 'Join'");
        nameWindow();
    }

    @Command(description = "List the actors.", footer = "  actors Character -c 1")
    void actors(
            @Parameters(
                            paramLabel = "ACTOR",
                            arity = "0..1",
                            description = "An id such as 1:2, a NetGUID, or a part of a class or a name.")
                    @Nullable
                    String wanted,
            @Option(
                            names = {"-c", "--connection"},
                            paramLabel = "N",
                            description = CONNECTION)
                    @Nullable
                    Integer connection)
            throws IOException {
        ask("SELECT round(time, 3) AS time, connection_id AS conn, guid, channel, " + LABEL
                + " AS actor, updates, bits // 8 AS bytes, close_reason AS close, " + Measures.ACTOR_ID
                + " AS id FROM actors WHERE " + actor(wanted)
                + " AND " + of(connection) + " ORDER BY session, connection_id, actor_id");
        nameWindow();
    }

    @Command(
            description = "Rank what costs the most.",
            footer = {"  top classes", "  top rpcs --no-join", "  top properties -n 30 --since 3:10 --until 3:20"})
    void top(
            @Parameters(
                            paramLabel = "classes|actors|properties|rpcs",
                            arity = "0..1",
                            defaultValue = "classes",
                            description = "What to rank.")
                    String what,
            @Mixin WindowOptions window,
            @Option(names = "-n", paramLabel = "N", defaultValue = "15", description = "How many. The default is 15.")
                    int count,
            @Option(
                            names = {"-c", "--connection"},
                            paramLabel = "N",
                            description = CONNECTION)
                    @Nullable
                    Integer connection)
            throws IOException {

        Ranking ranking = Ranking.named(what);
        Sessions.Session whole = sessions.asked(console);
        warnIfLacking(whole, ranking.name().toLowerCase(Locale.ROOT));
        subject = sessions.within(whole, window.over(sessions.window()), console);
        Summary summary = subject.summary();
        if (connection != null
                && whole.summary().connections().stream().noneMatch(one -> one.connectionId() == connection)) {
            throw CommandException.usage("there is no connection " + connection + "; 'connections' lists them");
        }
        double seconds = Measures.trafficSeconds(summary.connections().stream()
                .filter(one -> connection == null || one.connectionId() == connection)
                .toList());
        ask(ranking.query(of(connection), seconds, count, console.width()));
        nameWindow();
        if (ranking.isOfMembers()) {
            ReadShare.lines(summary).forEach(console::println);
        }
    }

    @Command(
            description = "Show every update and RPC of an actor, a subobject or a player, in order.",
            footer = {"  follow 1:2", "  follow PlayerController -c 2", "  follow Amber"})
    void follow(
            @Parameters(
                            paramLabel = "ACTOR",
                            description =
                                    "An id such as 1:2, a NetGUID, a part of a class or a name, or a player; of several, the first.")
                    String wanted,
            @Option(names = "--player", description = "Take it for a player's name, even if a class matches too.")
                    boolean player,
            @Option(names = "--all", description = "Fold no repeats.") boolean all,
            @Option(
                            names = {"-c", "--connection"},
                            paramLabel = "N",
                            description = "As this connection saw it. The default is the first that did.")
                    @Nullable
                    Integer connection)
            throws IOException {
        Database database = database();
        nameWindow();
        Followed followed = Followed.find(database, wanted, player, connection);
        console.heading(followed.heading());
        ask(followed.events(!all));
    }

    @Command(
            description = "Count each player's moves and corrections, and list the largest corrections.",
            footer = {"  moves", "  moves -c 2 -n 30"})
    void moves(
            @Option(
                            names = "-n",
                            paramLabel = "N",
                            defaultValue = "10",
                            description = "How many corrections. The default is 10.")
                    int count,
            @Option(
                            names = {"-c", "--connection"},
                            paramLabel = "N",
                            description = CONNECTION)
                    @Nullable
                    Integer connection)
            throws IOException {
        Row found = database()
                .rows("SELECT count(*), count(*) FILTER (kind = 'correction') FROM moves WHERE " + of(connection))
                .get(0);
        nameWindow();
        if (found.number(0) == 0) {
            """
                    No moves were recognised. A game with movement RPCs of its own needs a schema that names them under
                    'moves'. An unknown class needs both directions of the capture. The engine's recordings have no
                    moves, nor has an export from before the moves table.""".lines().forEach(console::println);
            return;
        }
        String named = """
                WITH pawns AS (SELECT session, connection_id, actor_id, arg_max(player, time) AS name FROM positions WHERE player IS NOT NULL GROUP BY ALL),
                named AS (SELECT m.*, coalesce(pawns.name, c.player, '(unknown)') AS player, c.duration - coalesce((SELECT sum(duration) FROM gaps g WHERE g.session = m.session AND g.connection_id = m.connection_id), 0) AS seconds FROM (FROM moves WHERE %s) m
                  LEFT JOIN pawns USING (session, connection_id, actor_id) LEFT JOIN connections c USING (session, connection_id))
                """.formatted(of(connection));
        ask(named + """
                SELECT connection_id AS conn, player, count(*) FILTER (kind = 'move') AS moves, count(*) FILTER (kind = 'ack') AS acks, count(*) FILTER (kind = 'correction') AS corrections,
                  round(corrections / if(max(seconds) >= 1, max(seconds), NULL), 2) AS "corrections/s", round(median(error), 1) AS median_cm, round(max(error), 1) AS max_cm, bool_or(guessed) AS guessed
                FROM named GROUP BY session, 1, 2 ORDER BY session, 1, 2""");
        if (found.number(1) > 0 && count > 0) {
            console.println("");
            console.heading("The largest corrections");
            ask(named + """
                    SELECT round(time, 3) AS time, packet_number AS packet, connection_id AS conn, player, round(error, 1) AS error_cm, round(x, 1) AS x, round(y, 1) AS y, round(z, 1) AS z
                    FROM named WHERE kind = 'correction' ORDER BY error DESC NULLS LAST, session, packet_number LIMIT %s""".formatted(count));
        }
    }

    @Command(
            description = "List the actors that exist at a time, or show some with their properties.",
            footer = {"  at 12:00", "  at 90 Character"})
    void at(
            @Parameters(index = "0", paramLabel = "TIME", description = "As in the time column, such as 90 or 1:30.")
                    String time,
            @Parameters(
                            index = "1",
                            paramLabel = "ACTOR",
                            arity = "0..1",
                            description = "An id such as 1:2, a NetGUID, or a part of a class or a name.")
                    @Nullable
                    String wanted,
            @Option(
                            names = {"-c", "--connection"},
                            paramLabel = "N",
                            description = "As this connection saw it. The default is the first that is open then.")
                    @Nullable
                    Integer connection)
            throws IOException {
        double seconds = Times.seconds("at", time);
        narrowTo(TimeWindow.WHOLE);
        String world = """
                WITH seen AS (SELECT session, connection_id FROM connections WHERE %2$s ORDER BY %1$s NOT BETWEEN time AND time + duration, actor_opens = 0, session, connection_id LIMIT 1),
                lives AS (FROM actors JOIN seen USING (session, connection_id) WHERE time <= %1$s AND %3$s),
                alive AS (SELECT *, %4$s AS actor FROM lives QUALIFY row_number() OVER (PARTITION BY coalesce(guid, -actor_id) ORDER BY actor_id DESC) = 1 AND (close_time IS NULL OR close_time > %1$s OR close_reason = 'Dormancy')),
                state AS (SELECT guid, p.* FROM properties p JOIN (SELECT session, connection_id, actor_id, guid FROM lives) USING (session, connection_id, actor_id) WHERE time <= %1$s)
                """.formatted(seconds, of(connectionOf(wanted, connection)), actor(wanted), LABEL);
        ask(world + (wanted == null ? """
                SELECT connection_id AS conn, guid, CASE WHEN close_time <= %s THEN 'dormant' ELSE channel::VARCHAR END AS channel, actor, coalesce(m.x, spawn.x) AS x, coalesce(m.y, spawn.y) AS y, coalesce(m.z, spawn.z) AS z
                FROM alive LEFT JOIN (SELECT actor_id, x, y, z FROM alive WHERE x <> 0 OR y <> 0 OR z <> 0) spawn USING (actor_id) LEFT JOIN (SELECT guid, x, y, z FROM state WHERE name = 'ReplicatedMovement' QUALIFY row_number() OVER (PARTITION BY guid ORDER BY packet_number DESC) = 1) m USING (guid) ORDER BY guid""".formatted(seconds) : """
                SELECT guid, actor, CASE WHEN subobject_guid IS NULL THEN '' ELSE coalesce(state.class_name, object_name, '') || '.' END || coalesce(name, '#' || handle) AS property,
                  arg_max(coalesce(value, raw), state.packet_number) AS value FROM alive LEFT JOIN state USING (guid) GROUP BY ALL ORDER BY ALL"""));
    }

    @Command(
            description = "Draw a measure, a class, a property, an RPC or a query over time.",
            footer = {
                "  plot bandwidth",
                "  plot rtt -c 2",
                "  plot PlayerState",
                "  plot ServerFire --count",
                "  plot bandwidth before after",
                "  plot SELECT time, error FROM moves"
            })
    void plot(
            @Parameters(
                            paramLabel = "bandwidth|loss|rtt|tick|corrections",
                            arity = "0..*",
                            hideParamSyntax = true,
                            description =
                                    "One of these; a class, a property or an RPC, or a part of its name; or SQL for a time and a value. A second session's name draws it over the first.")
                    @Nullable
                    List<String> words,
            @Option(names = "--count", description = "Draw packets, updates or calls, and not bytes.") boolean count,
            @Mixin WindowOptions window,
            @Option(
                            names = {"-c", "--connection"},
                            paramLabel = "N",
                            description = CONNECTION)
                    @Nullable
                    Integer connection)
            throws IOException {
        List<Sessions.Session> drawn = new ArrayList<>(List.of(sessions.asked(console)));
        List<String> rest = new ArrayList<>();
        for (String word : Objects.requireNonNullElse(words, List.<String>of())) {
            Sessions.Session other = word.equals(word.toLowerCase(Locale.ROOT)) ? sessions.find(word) : null;
            if (other != null) {
                drawn.add(other);
            } else if (!word.matches("vs|class|property|rpc")) {
                rest.add(word);
            }
        }
        if (rest.size() > 1
                || drawn.size() > 2
                || drawn.stream().anyMatch(one -> !sessions.membersOf(one).isEmpty())) {
            throw CommandException.usage(
                    "plot draws one thing for one or two sessions, as in: plot bandwidth before after");
        }
        String wanted = rest.isEmpty() ? "bandwidth" : rest.get(0);
        Plotted plotted = null;
        for (Sessions.Session one : drawn) {
            if (count) {
                Stems.create(sessions.database(one), '"' + one.name() + '"');
            }
            plotted = plotted != null ? plotted : Plotted.find(sessions.database(one), wanted, count, of(connection));
        }
        if (plotted == null) {
            throw CommandException.usage("no class, property or RPC is named '" + wanted
                    + "'; 'top' lists them, and plot also draws bandwidth, loss, rtt, tick and corrections");
        }
        List<Series> series = new ArrayList<>();
        TimeWindow asked = window.over(sessions.window());
        // Times are cut from the points. Each player's join ends at a time of its own, so the tables must lack it.
        TimeWindow tables = new TimeWindow(0, null, asked.withoutJoin() && !plotted.isQuery());
        for (Sessions.Session one : drawn) {
            if (!plotted.isQuery()) {
                warnIfLacking(one, "timeline");
            }
            Sessions.Session part = sessions.within(one, tables, console);
            Database database = sessions.databaseFor(plotted.sql(), part);
            if (count && !tables.coversAll()) {
                Stems.create(database, '"' + part.name() + '"');
            }
            series.add(Series.read(database, one, plotted, of(connection), asked, console.cancellation()));
        }
        Plot.draw(plotted, series, console);
        Plot.nameWindow(plotted, asked, console);
    }
}
