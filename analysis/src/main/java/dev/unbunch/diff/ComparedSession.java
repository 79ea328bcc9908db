package dev.unbunch.diff;

import dev.unbunch.diagnose.Code;
import dev.unbunch.diagnose.Finding;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Counter;
import dev.unbunch.sql.ActorSql;
import dev.unbunch.sql.Database;
import dev.unbunch.sql.Measures;
import dev.unbunch.sql.MemberCosts;
import dev.unbunch.sql.Row;
import dev.unbunch.sql.Stems;
import dev.unbunch.sql.StoredFindings;
import dev.unbunch.summary.Summary;
import dev.unbunch.text.Units;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One of the two sessions: its summary, and what SQL tells of its tables. */
final class ComparedSession {
    /** The findings that an {@linkplain #isOlderExport older export} cannot hold. */
    static final List<Code> NEWER_FINDINGS = List.of(
            Code.SLOW_JOIN,
            Code.CLOCK_STEP,
            Code.SECOND_TAP,
            Code.SILENCE,
            Code.RUBBER_BANDING,
            Code.UNANSWERED_MOVES,
            Code.OPAQUE,
            Code.DECODE_FAILURE,
            Code.NOTHING_READ);

    /** A connection's first second is mostly the cost of joining, which would make a short session look busy. */
    private static final double JOINING = 1;

    /** What closes in the last second closes because the session ends. */
    private static final String CLOSED_IN_PLAY = "close_time BETWEEN first AND last - 1";

    /** Whether the row {@code t} is in the compared part of its connection. */
    private static final String IN_PLAY =
            "t.time >= first AND NOT EXISTS (FROM $.left_out g WHERE g.session = t.session AND g.connection_id = t.connection_id AND t.time > g.start + 1e-6 AND t.time < g.stop - 1e-6)";

    /**
     * Events and their bits.
     *
     * @param actorClass the class of the actors that they happen to
     */
    record Usage(String actorClass, double count, double bits) {}

    /**
     * The actors of a class. Times are in seconds, and added up over the actors.
     *
     * @param seconds how long they were present in play, open or dormant
     * @param awake the part of that with an open channel
     * @param ended the lives that began and ended in play
     * @param updates the server's, in the whole session, as in the summary
     * @param open the time with an open channel in the whole session
     * @param dormant the time dormant in the whole session
     */
    record Presence(
            double actors,
            double seconds,
            double awake,
            double ended,
            double endedSeconds,
            double updates,
            double open,
            double dormant) {
        static final Presence NONE = new Presence(0, 0, 0, 0, 0, 0, 0, 0);

        @Nullable
        Double updateRate() {
            return Measures.updateRate(updates, open);
        }
    }

    /**
     * How a class was read.
     *
     * @param by the stock classes that it was read as, or the recording
     * @param whole whether every member that was sent has a row
     * @param highestRead the highest handle that has a value
     * @param lowestStop the lowest handle at which reading stopped
     * @param objectName the name by which its objects go where no schema gives their class; empty if they have none
     */
    private record Reading(String by, boolean whole, double highestRead, double lowestStop, String objectName) {
        boolean readsPast(Reading other) {
            return highestRead >= other.lowestStop && lowestStop > other.lowestStop;
        }
    }

    final Summary summary;

    /** The worst first. */
    final List<Finding> findings;

    private final Database database;
    private final String schema;
    private final Map<String, Reading> readings;

    ComparedSession(Database database, String schema, Summary summary) {
        this.database = database;
        this.schema = schema;
        this.summary = summary;
        findings = StoredFindings.read(database, schema);
        Stems.create(database, schema);
        createGaps();
        createSpans(0);
        readings = findReadings();
    }

    /** An older export has no table of gaps, so its long ones are found in its packets. */
    private void createGaps() {
        create(
                "left_out",
                isOlderExport() && !isRecording()
                        ? """
                SELECT session, connection_id, lag(time) OVER (PARTITION BY session, connection_id ORDER BY time) AS start, time AS stop
                FROM $.packets WHERE kind = 'data' QUALIFY stop - start > 1"""
                        : "SELECT session, connection_id, time AS start, time + duration AS stop FROM $.gaps");
    }

    /** Nearly every query joins these two, so they are worked out once. */
    private void createSpans(double skipped) {
        create("spans", """
                SELECT session, connection_id, coalesce(min(x.time), c.time) AS joined, c.time AS counted, greatest(counted, joined + '%s'::DOUBLE) AS first, c.time + c.duration AS last
                FROM $.connections c LEFT JOIN $.actors x USING (session, connection_id) GROUP BY session, connection_id, c.time, c.duration""".formatted(skipped));
        create("lives", """
                SELECT x.*, counted, first, last, %s AS label
                FROM $.actors x JOIN $.spans USING (session, connection_id) LEFT JOIN $.stems USING (path)""".formatted(ActorSql.CLASS));
    }

    private void create(String table, String query) {
        database.rows(("CREATE OR REPLACE TABLE $." + table + " AS " + query).replace("$.", schema + "."));
    }

    /** SQL for the seconds between two times of the row {@code t}, without its connection's gaps. */
    private static String secondsSeen(String from, String to) {
        return "greatest(0, %2$s - %1$s - %3$s)".formatted(from, to, secondsLeftOut(from, to));
    }

    private static String secondsLeftOut(String from, String to) {
        return "(SELECT coalesce(sum(greatest(0, least(%2$s, g.stop) - greatest(%1$s, g.start))), 0) FROM $.left_out g WHERE g.session = t.session AND g.connection_id = t.connection_id)"
                .formatted(from, to);
    }

    /** Runs SQL in which {@code $} is this side's schema, {@code spans} the compared part of each connection, and {@code lives} its actors. */
    List<Row> rows(String sql) {
        return database.rows(
                ("WITH spans AS (FROM $.spans), lives AS (FROM $.lives) " + sql).replace("$.", schema + "."));
    }

    /** Whether enough play is left if each connection's first second is left out. */
    boolean outlastsJoining() {
        return playerSeconds()
                > 2
                        * JOINING
                        * Math.max(
                                1,
                                summary.connections().stream()
                                        .filter(connection -> connection.total(Counter.CONTENT_BLOCKS) > 0)
                                        .count());
    }

    /** For a comparison with a side whose actors cannot be read, and whose time therefore counts from its first packet. */
    void includeLogin() {
        createSpans(Double.NEGATIVE_INFINITY);
    }

    void leaveOutJoining() {
        createSpans(JOINING);
    }

    String name() {
        return summary.sessions().get(0).files().get(0)
                + (summary.sessions().size() > 1
                        ? " and " + Units.count(summary.sessions().size() - 1, "more session")
                        : "");
    }

    boolean isRecording() {
        return summary.sessions().stream().anyMatch(session -> session.recording() != null);
    }

    /** Whether its blocks hold the names and sizes that the engine's recordings add. */
    boolean isNamedForm() {
        return summary.sessions().stream()
                .anyMatch(session ->
                        session.recording() != null && !session.recording().wireForm());
    }

    /** Whether it was exported by a release that had fewer findings, and no table of gaps. */
    boolean isOlderExport() {
        return !summary.totals().containsKey(Counter.PAYLOAD_BITS.key());
    }

    /** Whether it holds no packet of any connection. */
    boolean isEmpty() {
        return summary.total(Counter.BYTES) == 0;
    }

    /** Whether much of it could not be read. An older export has no finding for that, but its counts show the worst cases. */
    boolean isPartlyUnread() {
        return findings.stream().anyMatch(finding -> finding.code().isAboutReading())
                || isEmpty()
                || summary.total(Counter.DECODED_PACKETS) * 2 < summary.total(Counter.DATA_PACKETS);
    }

    boolean has(Direction direction) {
        return summary.connections().stream()
                .anyMatch(connection -> connection.count(direction, Counter.DECODED_PACKETS)
                                + connection.count(direction, Counter.CONTENT_BLOCKS)
                        > 0);
    }

    /** False if it can be read and shows no actor, as when it ends in the login. */
    boolean mayHoldPlay() {
        return !summary.actors().isEmpty() || isPartlyUnread();
    }

    boolean isOneSided() {
        return has(Direction.CLIENT_TO_SERVER) != has(Direction.SERVER_TO_CLIENT);
    }

    /** Whether it holds all that its servers sent, so that a name that it lacks was not sent. */
    boolean isWhole() {
        return summary.connections().stream()
                        .allMatch(connection ->
                                connection.count(Direction.SERVER_TO_CLIENT, Counter.UNCAPTURED_PACKETS) == 0)
                && summary.total(Counter.UNKNOWN_ACTORS.key()) + summary.total(Counter.SKIPPED_BUNCHES.key()) == 0
                && !summary.actors().isEmpty()
                && (summary.window() == null
                        ? summary.total(Counter.ACTOR_OPENS) > 0
                        : rows("FROM lives WHERE NOT opening_seen LIMIT 1").isEmpty());
    }

    /** 0 if they are too few for a rate. */
    double playerSeconds() {
        return Measures.forRate(rows("SELECT sum(" + secondsSeen("first", "last") + ") FROM spans t")
                .get(0)
                .number(0));
    }

    double bytes(Direction direction) {
        return rows("SELECT sum(bytes) FROM $.packets t JOIN spans USING (session, connection_id) WHERE " + IN_PLAY
                        + " AND direction = '" + direction.label() + "'")
                .get(0)
                .number(0);
    }

    Map<String, Usage> classes(String directions) {
        return usage("$.blocks", "label", "t.direction IN " + directions);
    }

    /** The server's updates in play, by class. The blocks of an actor and its subobjects in one packet are one update. */
    Map<String, Usage> updates() {
        return usage(
                "(SELECT DISTINCT session, connection_id, actor_id, packet_number, time, 0 AS bits FROM $.blocks WHERE direction = 's2c')",
                "label",
                "true");
    }

    /** A struct's member goes by its own name, as in a recording. */
    Map<String, Usage> properties() {
        return usage(
                "$.properties",
                "coalesce(t.class_name, t.object_name, label) || '.' || string_split(name, '.')[-1]",
                "name IS NOT NULL");
    }

    /** What follows the properties that could be read, by class and the handle at which reading stopped. */
    Map<String, Usage> unreadProperties() {
        return usage(
                MemberCosts.unreadProperties("$."),
                "coalesce(t.class_name, t.object_name, label) || '.' || name",
                "stop_handle IS NOT NULL");
    }

    /**
     * The classes that the other side has read in another way. What one side could not read is not absent from it,
     * and the index of a call is inferred from the ancestor, so their members cannot be matched.
     */
    Set<String> readOtherwiseBy(ComparedSession other) {
        Set<String> classes = new TreeSet<>();
        readings.forEach((name, own) -> {
            Reading theirs = other.readings.get(name);
            if (theirs != null
                    && !(own.whole && theirs.whole)
                    && (!own.by.equals(theirs.by) || own.readsPast(theirs) || theirs.readsPast(own))) {
                classes.add(name);
            }
        });
        classes.addAll(classesUnknownTo(other));
        classes.addAll(other.classesUnknownTo(this));
        return classes;
    }

    /** The classes that only this side's schema gives to named objects, and those objects' names. */
    private Set<String> classesUnknownTo(ComparedSession other) {
        Set<String> classes = new TreeSet<>();
        readings.forEach((name, own) -> {
            if (!other.readings.containsKey(name) && other.readings.containsKey(own.objectName)) {
                classes.addAll(List.of(name, own.objectName));
            }
        });
        return classes;
    }

    private Map<String, Reading> findReadings() {
        Map<String, Reading> found = new TreeMap<>();
        rows("""
SELECT coalesce(t.class_name, t.object_name, label), string_agg(DISTINCT coalesce(t.ancestor, 'Actor') ORDER BY coalesce(t.ancestor, 'Actor')), count(*) FILTER (status <> 'exact'),
                    coalesce(min(highest), 0), coalesce(min(stop_handle), 1e9), coalesce(min(t.object_name), '')
                FROM (FROM $.blocks LEFT JOIN (SELECT class_name, max(handle) AS highest FROM $.properties WHERE NOT custom_delta GROUP BY 1) USING (class_name)) t JOIN lives USING (session, connection_id, actor_id) WHERE t.bits > 0 GROUP BY 1""")
                .forEach(row -> found.put(
                        row.text(0),
                        new Reading(
                                isNamedForm() ? "recording" : row.text(1),
                                isNamedForm() || row.number(2) == 0,
                                row.number(3),
                                row.number(4),
                                row.text(5))));
        return found;
    }

    Map<String, Usage> rpcs(String directions, boolean named) {
        return usage(
                "$.rpcs",
                "coalesce(t.class_name, t.object_name, label) || '.' || "
                        + (named ? "coalesce(name, '#' || handle)" : "'#' || handle"),
                "t.direction IN " + directions);
    }

    private Map<String, Usage> usage(String table, String key, String condition) {
        Map<String, Usage> usage = new TreeMap<>();
        rows("SELECT " + key + ", min(label), count(*), sum(t.bits) FROM " + table
                        + " t JOIN lives USING (session, connection_id, actor_id) WHERE " + IN_PLAY + " AND "
                        + condition + " GROUP BY 1")
                .forEach(row -> usage.put(row.text(0), new Usage(row.text(1), row.number(2), row.number(3))));
        return usage;
    }

    /** The classes of which this side knows a property or an RPC by name. */
    Set<String> named(String table) {
        return rows("SELECT DISTINCT coalesce(t.class_name, t.object_name, label) FROM $." + table
                        + " t JOIN lives USING (session, connection_id, actor_id) WHERE name IS NOT NULL")
                .stream()
                .map(row -> row.text(0))
                .collect(Collectors.toSet());
    }

    Map<String, Presence> presence() {
        Map<String, Presence> classes = new TreeMap<>();
        rows("""
                SELECT label, count(DISTINCT (session, connection_id, guid)), sum(present), sum(awake),
                  count(*) FILTER (ended), sum(open) FILTER (ended), sum(updates), sum(open), sum(dormant)
                FROM (SELECT *, close_reason = 'Destroyed' AND opening_seen AND time >= first AND %s AS ended, %s AS present, %s AS awake, %s AS open, %s AS dormant
                      FROM (SELECT *, coalesce(close_time, last) AS closed, closed + coalesce(dormant_seconds, 0) AS gone FROM lives) t)
                GROUP BY 1""".formatted(
                                CLOSED_IN_PLAY,
                                secondsSeen("greatest(first, time)", "least(last, gone)"),
                                secondsSeen("greatest(first, time)", "least(last, closed)"),
                                isOlderExport() ? secondsSeen("time", "closed") : "open_seconds",
                                secondsSeen("greatest(counted, closed)", "least(last, gone)")))
                .forEach(row -> classes.put(
                        row.text(0),
                        new Presence(
                                row.number(1),
                                row.number(2),
                                row.number(3),
                                row.number(4),
                                row.number(5),
                                row.number(6),
                                row.number(7),
                                row.number(8))));
        return classes;
    }

    /** Closes by class and reason. */
    Map<String, Usage> closes() {
        Map<String, Usage> closes = new TreeMap<>();
        rows("SELECT label || ' closed for ' || close_reason, label, count(*) FROM lives WHERE " + CLOSED_IN_PLAY
                        + " GROUP BY ALL")
                .forEach(row -> closes.put(row.text(0), new Usage(row.text(1), row.number(2), 0)));
        return closes;
    }

    /** Each static path with its checksum, which is empty where none was sent. Packages have no dot in their path. */
    Map<String, String> paths() {
        Map<String, String> paths = new TreeMap<>();
        rows("SELECT path, min(checksum) FILTER (checksum <> 0) FROM $.objects WHERE starts_with(path, '/') GROUP BY 1")
                .forEach(row -> paths.put(row.text(0), row.text(1)));
        return paths;
    }
}
