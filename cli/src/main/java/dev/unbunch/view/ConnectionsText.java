package dev.unbunch.view;

import dev.unbunch.net.Direction;
import dev.unbunch.obstacle.Obstacle;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Login;
import dev.unbunch.summary.ConnectionSummary;
import dev.unbunch.summary.Summary;
import dev.unbunch.terminal.Abbreviations;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TextTable;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;

/** The connections of a summary: a few in full, many as a table of those that matter most. */
final class ConnectionsText {
    private static final int DETAILED_CONNECTIONS = 2;
    private static final int LISTED_CONNECTIONS = 8;
    private static final int LISTED_KINDS = 6;

    private final Summary summary;
    private final List<ConnectionSummary> connections;
    private final Console console;
    private final SummaryLines lines;

    ConnectionsText(Summary summary, Console console, boolean all) {
        this.summary = summary;
        this.console = console;
        connections = summary.connections();
        lines = new SummaryLines(console, all);
    }

    void print() {
        if (connections.size() <= DETAILED_CONNECTIONS) {
            connections.forEach(this::printConnection);
        } else {
            printConnections();
        }
    }

    private void printConnection(ConnectionSummary connection) {
        console.println("");
        console.heading("Connection " + connection.connectionId() + ": "
                + (connection.client() == null ? "a recording" : connection.client() + " -> " + connection.server())
                + (connection.guessed() ? " (guessed)" : "") + ", " + Units.duration(connection.duration()));
        if (!connection.laterClientAddresses().isEmpty()) {
            lines.fieldList("Moved to", connection.laterClientAddresses());
        }
        lines.field(
                "Player",
                connection.playerId() == null
                        ? connection.player()
                        : Objects.toString(connection.player(), "(no name)") + ", id " + connection.playerId());
        lines.field("Map", connection.map());
        lines.field("Game mode", connection.gameMode());
        lines.field("Beacon", connection.beaconType());
        lines.field("Login", outcome(connection));
        lines.fieldList(
                "Steps",
                connection.loginSteps().stream()
                        .map(step -> step.name() + " at " + Units.duration(step.after()))
                        .toList());
        lines.field(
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
        if (!lines.all() && listed.size() > LISTED_CONNECTIONS) {
            // Failed joins, then the lossiest, then the busiest: where trouble is most likely to show.
            listed.sort(Comparator.<ConnectionSummary, Boolean>comparing(connection -> connection.failure() == null
                            && connection.login() != Login.Outcome.WRONG_VERSION
                            && connection.login() != Login.Outcome.UNANSWERED)
                    .thenComparingDouble(connection -> -(double) lost(connection) / Math.max(1, judged(connection)))
                    .thenComparingLong(connection -> -connection.total(Counter.BYTES)));
        }
        TextTable table = new TextTable(">#", "Client", "Player", "Login", ">Time", ">Down", ">Up", ">Loss");
        for (ConnectionSummary connection : lines.shortened(listed, LISTED_CONNECTIONS)) {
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
        lines.printTable(table);
        lines.printOmitted(listed.size(), LISTED_CONNECTIONS, "less troubled connection");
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
        List<String> shown = new ArrayList<>(lines.shortened(parts, LISTED_KINDS));
        if (shown.size() < parts.size()) {
            shown.add("and " + Units.count(parts.size() - shown.size()) + " more");
        }
        lines.fieldList(label, shown);
    }
}
