package dev.unbunch.view;

import dev.unbunch.diagnose.FindingCount;
import dev.unbunch.diagnose.LossText;
import dev.unbunch.diagnose.Severity;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.Counter;
import dev.unbunch.source.Recording;
import dev.unbunch.sql.Measures;
import dev.unbunch.summary.ConnectionSummary;
import dev.unbunch.summary.ObstacleSummary;
import dev.unbunch.summary.Summary;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TextTable;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;

/** A {@link Summary} as one screenful. */
public final class SummaryText {
    private static final int LISTED_ACTORS = 10;
    private static final int LISTED_KINDS = 3;

    private final Summary summary;
    private final List<ConnectionSummary> connections;
    private final Console console;
    private final SummaryLines lines;
    private final boolean all;
    private final boolean inferred;

    /** With {@code all}, no list is shortened. {@code inferred} is false if the user chose the version. */
    public SummaryText(Summary summary, Console console, boolean all, boolean inferred) {
        this.summary = summary;
        this.connections = summary.connections();
        this.console = console;
        this.all = all;
        lines = new SummaryLines(console, all);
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
            lines.field("Player", connections.get(0).player());
            printDecoded();
            printActors();
            return;
        }
        printEngines();
        printDecoded();
        new ConnectionsText(summary, console, all).print();
        printTraffic();
        printActors();
    }

    private void printSessions() {
        Summary.Session first = summary.sessions().get(0);
        int more = first.files().size() - 1;
        String counts = Units.count(summary.total("captured_packets"), "packet");
        if (summary.sessions().size() > 1) {
            console.heading(Units.count(summary.sessions().size(), "session") + ": " + counts);
            lines.field("Window", Objects.toString(summary.window(), null));
        } else if (summary.window() != null) {
            console.heading(first.files().get(0) + ": " + counts);
            lines.field("Window", summary.window() + "; the session lasts " + Units.duration(first.duration()));
        } else if (summary.total("captured_packets") == 0) {
            console.heading(first.files().get(0) + ": " + counts);
        } else {
            console.heading(first.files().get(0) + (more == 0 ? "" : " and " + Units.count(more, "more file")) + ": "
                    + counts + " in " + Units.duration(first.duration()) + ", from "
                    + first.start().substring(0, 19).replace('T', ' ') + " UTC");
        }
    }

    private void printRecording(Recording recording) {
        lines.field(
                "Recording",
                (recording.name().isEmpty() ? "" : recording.name() + ", ") + "file version " + recording.fileVersion()
                        + ", demo version " + recording.demoVersion() + (recording.compressed() ? ", compressed" : "")
                        + (recording.encrypted() ? ", encrypted" : "")
                        + (recording.wireForm() ? ", payloads as sent (wire form)" : "")
                        + (recording.finished() ? "" : ", unfinished"));
        lines.field(
                "Engine",
                "Unreal " + recording.engine() + " (network version " + recording.engineNetworkVersion() + "), "
                        + recording.branch());
        lines.field("Map", recording.map());
        lines.fieldList(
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
        for (List<ConnectionSummary> group : lines.shortened(groups, LISTED_KINDS)) {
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
                    .map(bits -> "; gameplay tags are " + bits + "-bit indexes")
                    .orElse("");
            lines.field(
                    "Engine",
                    engine + tags + (groups.size() == 1 ? "" : ", on " + Units.count(group.size(), "connection")));
            lines.field("Profile", example.profile().toString());
        }
        lines.printOmitted(groups.size(), LISTED_KINDS, "more profile");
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
        lines.fieldList("Decoded", parts);
        List<String> read = ReadShare.lines(summary);
        for (int i = 0; i < read.size(); i++) {
            lines.field(i == 0 ? "Named" : "", read.get(i));
        }
        printObstacles();
        printIris();
        printMovement();
        boolean serious = summary.findings().stream().anyMatch(count -> count.severity() != Severity.INFO);
        lines.field(
                "Findings",
                FindingCount.describe(summary.findings()) + (serious ? "; 'unbunch diagnose' explains" : ""));
    }

    private void printObstacles() {

        for (ObstacleSummary obstacle : summary.obstacles()) {
            lines.field(
                    "Obstacle",
                    obstacle.name()
                            + (connections.size() > 1 && obstacle.connections() > 0
                                    ? ", on " + Units.count(obstacle.connections(), "connection")
                                    : ""));
            lines.field("Remedy", obstacle.remedy());
        }
    }

    private void printIris() {
        List<ConnectionSummary> read =
                connections.stream().filter(one -> one.irisLayout() != null).toList();
        if (!read.isEmpty()) {
            String layout = read.get(0).irisLayout();
            lines.field(
                    "Iris",
                    "the layout of " + layout + ": " + Units.count(summary.total(Counter.IRIS_BATCHES), "batch") + "; "
                            + Units.count(summary.total(Counter.IRIS_EXACT_BUNCHES)) + " of "
                            + Units.count(summary.total(Counter.IRIS_BUNCHES), "bunch") + " decode to their last bit");
            if (IrisLayout.V5_6.toString().equals(layout) && !read.get(0).irisObjectSizes()) {
                lines.field("", "subobjects count with their actor; to see them apart, run a development server with");
                lines.field("", "net.Iris.ReplicationWriter.WriteBatchSizePerObject=1");
            }
        }
    }

    private void printMovement() {
        if (Counter.sum(Counter.MOVEMENT, summary::total) > 0) {
            Double rate = Measures.correctionRate(summary.connections());
            lines.field(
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
        lines.printTable(table);
        losses.forEach(loss -> console.paragraph("", loss));
    }

    private void printActors() {
        if (summary.actors().isEmpty()) {
            return;
        }
        ActorTables tables = new ActorTables(summary, all);
        lines.printTable(tables.byClass(lines.shortened(summary.actors(), LISTED_ACTORS)));
        lines.printOmitted(summary.actors().size(), LISTED_ACTORS, "smaller class");
        if (!summary.topActors().isEmpty()) {
            lines.printTable(tables.costliest(lines.shortened(summary.topActors(), LISTED_KINDS)));
        }
    }
}
