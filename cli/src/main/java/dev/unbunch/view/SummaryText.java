package dev.unbunch.view;

import dev.unbunch.diagnose.FindingCount;
import dev.unbunch.diagnose.LossText;
import dev.unbunch.diagnose.Severity;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.net.Direction;
import dev.unbunch.obstacle.Obstacle;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Login;
import dev.unbunch.source.Recording;
import dev.unbunch.sql.Measures;
import dev.unbunch.summary.ConnectionSummary;
import dev.unbunch.summary.ObstacleSummary;
import dev.unbunch.summary.Summary;
import dev.unbunch.terminal.Abbreviations;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TextTable;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A {@link Summary} as one screenful: a few connections in full, many as a table of those that matter most. */
public final class SummaryText {
    private static final int DETAILED_CONNECTIONS = 2;
    private static final int LISTED_CONNECTIONS = 8;
    private static final int LISTED_ACTORS = 10;
    private static final int LISTED_KINDS = 3;
    private static final int WIDTH = 100;
    private static final String INDENT = " ".repeat(11);

    private final Summary summary;
    private final List<ConnectionSummary> connections;
    private final Console console;
    private final boolean all;
    private final boolean inferred;

    /** With {@code all}, no list is shortened. {@code inferred} is false if the user chose the version. */
    public SummaryText(Summary summary, Console console, boolean all, boolean inferred) {
        this.summary = summary;
        this.connections = summary.connections();
        this.console = console;
        this.all = all;
        this.inferred = inferred;
    }

    public void print() {
        printSessions();
        if (connections.isEmpty()) {
            console.println(summary.window() == null ? "No Unreal traffic." : "No Unreal traffic in this window.");
            printObstacles();
            return;
        }
        Recording recording =
                summary.sessions().size() == 1 ? summary.sessions().get(0).recording() : null;
        if (recording != null) {
            printRecording(recording);
            field("Player", connections.get(0).player());
            printDecoded();
            printActors();
            return;
        }
        printEngines();
        printDecoded();
        if (connections.size() <= DETAILED_CONNECTIONS) {
            connections.forEach(this::printConnection);
        } else {
            printConnections();
        }
        printTraffic();
        printActors();
    }

    private void printSessions() {
        Summary.Session first = summary.sessions().get(0);
        int more = first.files().size() - 1;
        String counts = Units.count(summary.total("captured_packets"), "packet");
        if (summary.sessions().size() > 1) {
            console.heading(Units.count(summary.sessions().size(), "session") + ": " + counts);
            field("Window", Objects.toString(summary.window(), null));
        } else if (summary.window() != null) {
            console.heading(first.files().get(0) + ": " + counts);
            field("Window", summary.window() + "; the session lasts " + Units.duration(first.duration()));
        } else if (summary.total("captured_packets") == 0) {
            console.heading(first.files().get(0) + ": " + counts);
        } else {
            console.heading(first.files().get(0) + (more == 0 ? "" : " and " + Units.count(more, "more file")) + ": "
                    + counts + " in " + Units.duration(first.duration()) + ", from "
                    + first.start().substring(0, 19).replace('T', ' ') + " UTC");
        }
    }

    private void printRecording(Recording recording) {
        field(
                "Recording",
                (recording.name().isEmpty() ? "" : recording.name() + ", ") + "file version " + recording.fileVersion()
                        + ", demo version " + recording.demoVersion() + (recording.compressed() ? ", compressed" : "")
                        + (recording.encrypted() ? ", encrypted" : "")
                        + (recording.wireForm() ? ", payloads as sent (wire form)" : "")
                        + (recording.finished() ? "" : ", unfinished"));
        field(
                "Engine",
                "Unreal " + recording.engine() + " (network version " + recording.engineNetworkVersion() + "), "
                        + recording.branch());
        field("Map", recording.map());
        fieldList(
                "Holds",
                List.of(
                        Units.count(summary.total("frames"), "frame"),
                        Units.count(summary.total("checkpoints"), "checkpoint"),
                        Units.count(summary.total("export_groups"), "export group"),
                        Units.count(summary.total("property_updates"), "property update")));
    }

    private void printEngines() {
        Map<Profile, List<ConnectionSummary>> byProfile = new LinkedHashMap<>();
        connections.forEach(connection -> byProfile
                .computeIfAbsent(connection.profile(), unused -> new ArrayList<>())
                .add(connection));
        List<List<ConnectionSummary>> groups = new ArrayList<>(byProfile.values());
        groups.sort(Comparator.comparingInt(group -> -group.size()));
        for (List<ConnectionSummary> group : shortened(groups, LISTED_KINDS)) {
            // A connection that ends early shows less of the same engine than one that plays.
            ConnectionSummary example = Collections.min(
                    group,
                    Comparator.<ConnectionSummary>comparingInt(
                                    one -> one.newestNetworkVersion() - one.oldestNetworkVersion())
                            .thenComparingInt(one -> one.engine().length()));
            int oldest = example.oldestNetworkVersion();
            int newest = example.newestNetworkVersion();
            String seen = example.engine() + " (network version "
                    + (oldest == newest ? oldest : oldest + " to " + newest) + ")";
            String engine = inferred
                    ? "Unreal " + seen + ", inferred"
                    : "Unreal " + example.profile().release().name() + " as given; the bytes suggest " + seen;
            String tags = group.stream()
                    .map(ConnectionSummary::tagBits)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .map(bits -> ", gameplay tags of " + bits + " bits")
                    .orElse("");
            field(
                    "Engine",
                    engine + tags + (groups.size() == 1 ? "" : ", on " + Units.count(group.size(), "connection")));
            field("Profile", example.profile().toString());
        }
        printOmitted(groups.size(), LISTED_KINDS, "more profile");
    }

    private void printDecoded() {
        long data = summary.total(Counter.DATA_PACKETS);
        long decoded = summary.total(Counter.DECODED_PACKETS);
        List<String> parts = new ArrayList<>();
        parts.add(Units.count(decoded) + " of " + Units.count(data, "data packet")
                + (data == 0 ? "" : " (" + Units.percent(decoded, data) + ")"));
        addCount(parts, Counter.DECRYPTED_PACKETS, "decrypted");
        addCount(parts, Counter.ENCRYPTED_PACKETS, "encrypted or compressed");
        addCount(parts, Counter.CUT_PACKETS, "cut by the snap length");
        addCount(parts, Counter.DAMAGED_PACKETS, "damaged");
        parts.add(Units.count(summary.total(Counter.BUNCHES), "bunch"));
        addCount(parts, Counter.RESENT_BUNCHES, "resent");
        addCount(parts, Counter.VOICE_BUNCHES, "of voice");
        addCount(parts, Counter.IRIS_BUNCHES, "of Iris");
        parts.add(Units.count(summary.total(Counter.EXPORTED_PATHS), "object path"));
        parts.add(Units.count(summary.total(Counter.ACTOR_OPENS), "actor") + " opened");
        fieldList("Decoded", parts);
        List<String> read = ReadShare.lines(summary);
        for (int i = 0; i < read.size(); i++) {
            field(i == 0 ? "Named" : "", read.get(i));
        }
        printObstacles();
        printIris();
        printMovement();
        boolean serious = summary.findings().stream().anyMatch(count -> count.severity() != Severity.INFO);
        field("Findings", FindingCount.describe(summary.findings()) + (serious ? "; 'unbunch diagnose' explains" : ""));
    }

    private void printObstacles() {

        for (ObstacleSummary obstacle : summary.obstacles()) {
            field(
                    "Obstacle",
                    obstacle.name()
                            + (connections.size() > 1 && obstacle.connections() > 0
                                    ? ", on " + Units.count(obstacle.connections(), "connection")
                                    : ""));
            field("Remedy", obstacle.remedy());
        }
    }

    private void printIris() {
        List<ConnectionSummary> read =
                connections.stream().filter(one -> one.irisLayout() != null).toList();
        if (!read.isEmpty()) {
            String layout = read.get(0).irisLayout();
            field(
                    "Iris",
                    "the layout of " + layout + ": " + Units.count(summary.total(Counter.IRIS_BATCHES), "batch") + "; "
                            + Units.count(summary.total(Counter.IRIS_EXACT_BUNCHES)) + " of "
                            + Units.count(summary.total(Counter.IRIS_BUNCHES), "bunch") + " decode to their last bit");
            if (IrisLayout.V5_6.toString().equals(layout) && !read.get(0).irisObjectSizes()) {
                field("", "subobjects count with their actor; to see them apart, run a development server with");
                field("", "net.Iris.ReplicationWriter.WriteBatchSizePerObject=1");
            }
        }
    }

    private void printMovement() {
        if (Counter.sum(Counter.MOVEMENT, summary::total) > 0) {
            Double rate = Measures.correctionRate(summary.connections());
            field(
                    "Movement",
                    Units.count(summary.total(Counter.MOVES), "move") + ", "
                            + Units.count(summary.total(Counter.MOVE_ACKS), "ack") + ", "
                            + Units.count(summary.total(Counter.CORRECTIONS), "correction")
                            + (rate == null || rate == 0
                                    ? ""
                                    : " (" + Units.fixed(rate, 2) + " a second for each player)")
                            + (summary.total(Counter.GUESSED_MOVES) > 0 ? ", recognised by their bit pattern" : ""));
        }
    }

    private void addCount(List<String> parts, Counter counter, String what) {
        if (summary.total(counter) > 0) {
            parts.add(Units.count(summary.total(counter)) + " " + what);
        }
    }

    private void printConnection(ConnectionSummary connection) {
        console.println("");
        console.heading("Connection " + connection.connectionId() + ": "
                + (connection.client() == null ? "a recording" : connection.client() + " -> " + connection.server())
                + (connection.guessed() ? " (guessed)" : "") + ", " + Units.duration(connection.duration()));
        if (!connection.laterClientAddresses().isEmpty()) {
            fieldList("Moved to", connection.laterClientAddresses());
        }
        field(
                "Player",
                connection.playerId() == null
                        ? connection.player()
                        : Objects.toString(connection.player(), "(no name)") + ", id " + connection.playerId());
        field("Map", connection.map());
        field("Game mode", connection.gameMode());
        field("Beacon", connection.beaconType());
        field("Login", outcome(connection));
        fieldList(
                "Steps",
                connection.loginSteps().stream()
                        .map(step -> step.name() + " " + Units.duration(step.after()))
                        .toList());
        field(
                "Close",
                connection.closedBy() == null
                        ? Objects.toString(
                                connection.closeReason(),
                                summary.window() == null ? "none in the capture" : "none in the window")
                        : "by the " + connection.closedBy() + ": " + connection.closeReason());
    }

    private static String outcome(ConnectionSummary connection) {
        return switch (connection.login()) {
            case REFUSED -> "refused: " + Objects.toString(connection.failure(), "no reason given");
            case JOIN_FAILED -> "join failed: " + Objects.toString(connection.failure(), "no reason given");
            case WRONG_VERSION ->
                "wrong version: the client's network checksum is "
                        + Objects.toString(connection.clientChecksum(), "unknown") + ", the server's "
                        + connection.serverChecksum();
            case UNANSWERED -> "unanswered: no Challenge from the server is in the capture";
            case LOGGING_IN ->
                "logging in: no Join is in the capture"
                        + (connection.loginSteps().isEmpty()
                                ? ""
                                : ", and the last step is "
                                        + connection
                                                .loginSteps()
                                                .get(connection.loginSteps().size() - 1)
                                                .name());
            case CONNECTED ->
                connection.total(Counter.ENCRYPTED_PACKETS) > 0
                        ? "connected: the rest is encrypted or compressed"
                        : "connected: no Hello is in the capture";
            default -> connection.login().toString();
        };
    }

    private void printConnections() {
        console.println("");
        console.heading(Units.count(connections.size(), "connection"));
        tally("Servers", connection -> Objects.toString(connection.server(), ""));
        tally("Maps", connection -> Objects.toString(connection.map(), ""));
        tally(
                "Logins",
                connection -> connection.login() == Login.Outcome.REFUSED
                        ? outcome(connection)
                        : connection.login().toString());
        tally(
                "Closes",
                connection -> connection.closedBy() == null
                        ? ""
                        : "by the " + connection.closedBy() + ": " + connection.closeReason());

        List<ConnectionSummary> listed = new ArrayList<>(connections);
        if (!all && listed.size() > LISTED_CONNECTIONS) {
            // Failed joins, then the lossiest, then the busiest: where trouble is most likely to show.
            listed.sort(Comparator.<ConnectionSummary, Boolean>comparing(connection -> connection.failure() == null
                            && connection.login() != Login.Outcome.WRONG_VERSION
                            && connection.login() != Login.Outcome.UNANSWERED)
                    .thenComparingDouble(connection -> -(double) lost(connection) / Math.max(1, judged(connection)))
                    .thenComparingLong(connection -> -connection.total(Counter.BYTES)));
        }
        TextTable table = new TextTable(">#", "Client", "Player", "Login", ">Time", ">Down", ">Up", ">Loss");
        for (ConnectionSummary connection : shortened(listed, LISTED_CONNECTIONS)) {
            boolean encrypted = connection.total(Counter.ENCRYPTED_PACKETS) > 0 && connection.player() == null;
            table.add(
                    Integer.toString(connection.connectionId()),
                    Objects.toString(connection.client(), "(recording)"),
                    Abbreviations.of(Escapes.visible(Objects.toString(connection.player(), "-")), 20),
                    encrypted
                            ? connection.obstacle() == Obstacle.OODLE ? "compressed" : "encrypted"
                            : connection.login().toString(),
                    Units.duration(connection.duration()),
                    Units.bytes((double) connection.count(Direction.SERVER_TO_CLIENT, Counter.BYTES)),
                    Units.bytes((double) connection.count(Direction.CLIENT_TO_SERVER, Counter.BYTES)),
                    judged(connection) == 0 ? "-" : Units.percent(lost(connection), judged(connection)));
        }
        printTable(table);
        printOmitted(listed.size(), LISTED_CONNECTIONS, "less troubled connection");
    }

    private static long lost(ConnectionSummary connection) {
        return Counter.sum(Counter.LOST, connection::total);
    }

    private static long judged(ConnectionSummary connection) {
        return Counter.sum(Counter.JUDGED, connection::total);
    }

    private void tally(String label, Function<ConnectionSummary, String> kind) {
        Map<String, Long> counts = new TreeMap<>();
        connections.forEach(connection -> counts.merge(kind.apply(connection), 1L, Long::sum));
        counts.remove("");
        List<String> parts = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(entry -> Abbreviations.of(Escapes.visible(entry.getKey()), 70) + " ("
                        + Units.count(entry.getValue()) + ")")
                .toList();
        List<String> shown = new ArrayList<>(shortened(parts, 2 * LISTED_KINDS));
        if (shown.size() < parts.size()) {
            shown.add("and " + Units.count(parts.size() - shown.size()) + " more");
        }
        fieldList(label, shown);
    }

    private void printTraffic() {
        double seconds = Measures.trafficSeconds(connections);
        TextTable table = new TextTable("Traffic", ">Packets", ">Bytes", ">Rate", ">Loss", ">Lost", ">Not captured");
        List<String> losses = new ArrayList<>();
        for (Direction direction : List.of(Direction.SERVER_TO_CLIENT, Direction.CLIENT_TO_SERVER)) {
            ToLongFunction<Counter> sum = counter -> connections.stream()
                    .mapToLong(connection -> connection.count(direction, counter))
                    .sum();
            long bytes = sum.applyAsLong(Counter.BYTES);
            long lost = sum.applyAsLong(Counter.LOST_PACKETS);
            long refused = sum.applyAsLong(Counter.REFUSED_PACKETS);
            // An older export has only the packets that an ack shows to be missing.
            long missed =
                    Math.max(sum.applyAsLong(Counter.MISSED_PACKETS), sum.applyAsLong(Counter.UNCAPTURED_PACKETS));
            long judged = Counter.sum(Counter.JUDGED, sum);
            table.add(
                    direction.sender() + " to " + direction.reverse().sender(),
                    Units.count(sum.applyAsLong(Counter.HANDSHAKE_PACKETS) + sum.applyAsLong(Counter.DATA_PACKETS)),
                    Units.bytes((double) bytes),
                    seconds > 0 ? Units.bytes(bytes / seconds) + "/s" : "-",
                    judged == 0 ? "-" : Units.percent(lost + refused, judged),
                    judged == 0 ? "-" : Units.count(lost + refused),
                    judged == 0 ? "-" : Units.count(missed));
            if (lost + refused > 0) {
                losses.add("From the " + direction.sender() + ", " + LossText.where(lost, refused) + ".");
            }
        }
        printTable(table);
        losses.forEach(loss -> console.paragraph("", loss));
    }

    private void printActors() {
        if (summary.actors().isEmpty()) {
            return;
        }
        ActorTables tables = new ActorTables(summary, all);
        printTable(tables.byClass(shortened(summary.actors(), LISTED_ACTORS)));
        printOmitted(summary.actors().size(), LISTED_ACTORS, "smaller class");
        if (!summary.topActors().isEmpty()) {
            printTable(tables.costliest(shortened(summary.topActors(), LISTED_KINDS)));
        }
    }

    private <T> List<T> shortened(List<T> items, int limit) {
        return all ? items : items.subList(0, Math.min(items.size(), limit));
    }

    private void printOmitted(int size, int limit, String noun) {
        if (!all && size > limit) {
            console.println("... and " + Units.count(size - limit, noun) + " (--all lists them)");
        }
    }

    private void printTable(TextTable table) {
        console.println("");
        console.table(table);
    }

    private void field(String label, @Nullable String value) {
        if (value != null) {
            console.println(label + INDENT.substring(label.length()) + value);
        }
    }

    /** Joins the parts with commas, over as many lines as it takes. */
    private void fieldList(String label, List<String> parts) {
        String line = null;
        String shownLabel = label;
        for (String part : parts) {
            if (line != null && INDENT.length() + line.length() + part.length() + 3 > WIDTH) {
                field(shownLabel, line + ",");
                shownLabel = "";
                line = null;
            }
            line = line == null ? part : line + ", " + part;
        }
        field(shownLabel, line);
    }
}
