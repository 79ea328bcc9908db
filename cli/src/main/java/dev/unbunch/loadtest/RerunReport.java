package dev.unbunch.loadtest;

import dev.unbunch.rerun.RerunTally;
import dev.unbunch.session.Distribution;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TextTable;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Units;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a rerun went. Its components are the keys of {@code rerun --json}. A measure with no sample is null.
 *
 * @param refused clients that did not join, whatever the reason
 * @param dropped clients that joined, and lost the connection before their script's end
 * @param latenessMs how long after its due time each bunch was taken up
 */
public record RerunReport(
        String server,
        double seconds,
        int clients,
        long joined,
        long refused,
        long dropped,
        long finished,
        Map<String, Long> refusedReasons,
        Map<String, Long> droppedReasons,
        Distribution.@Nullable Percentiles joinTimeMs,
        Distribution.@Nullable Percentiles roundTripMs,
        Distribution.@Nullable Percentiles serverTickMs,
        Distribution.@Nullable Percentiles latenessMs,
        Traffic c2s,
        Traffic s2c,
        Bunches bunches,
        Calls calls) {
    /** One direction. {@code packets} are those whose fate is known, and {@code loss} is the share of them lost. */
    public record Traffic(long packets, long lost, double loss, long bytes, long bytesPerClient) {
        static Traffic of(long arrived, long lost, long bytes, long clients) {
            return new Traffic(
                    arrived + lost,
                    lost,
                    (double) lost / Math.max(1, arrived + lost),
                    bytes,
                    bytes / Math.max(1, clients));
        }
    }

    /** {@code rewritten} are those sent with another channel or payload than recorded. */
    public record Bunches(long sent, long rewritten, long skipped, Map<String, Long> skippedReasons) {}

    /** {@code movesRewritten} counts calls of the stock move RPCs. {@code asRecorded} are calls that could not be rewritten, or only in part. */
    public record Calls(long movesRewritten, long asRecorded, Map<String, Long> asRecordedReasons) {}

    static RerunReport of(String server, int clients, double seconds, RerunTally tally) {
        return new RerunReport(
                server,
                seconds,
                clients,
                tally.joined,
                sum(tally.refused),
                sum(tally.dropped),
                tally.ended - sum(tally.refused) - sum(tally.dropped),
                tally.refused,
                tally.dropped,
                tally.joinTime.percentiles(),
                tally.roundTrip.percentiles(),
                tally.tickSpacing.percentiles(),
                tally.lateness.percentiles(),
                Traffic.of(tally.packetsDelivered, tally.packetsLost, tally.bytesSent, tally.joined),
                Traffic.of(tally.packetsReceived, tally.packetsMissed, tally.bytesReceived, tally.joined),
                new Bunches(tally.bunchesSent, tally.bunchesRewritten, sum(tally.skipped), tally.skipped),
                new Calls(tally.movesRewritten, sum(tally.asRecorded), tally.asRecorded));
    }

    private static long sum(Map<String, Long> reasons) {
        return reasons.values().stream().mapToLong(Long::longValue).sum();
    }

    String[] liveLines() {
        return new String[] {
            Units.duration(seconds) + ": " + (joined - dropped - finished) + " of " + clients + " playing, " + refused
                    + " refused, " + dropped + " dropped; Ctrl-C stops",
            "round trip " + median(roundTripMs) + ", server tick " + median(serverTickMs) + ", "
                    + Units.count(bunches.sent, "bunch") + " sent, " + Units.count(bunches.skipped) + " skipped"
        };
    }

    private static String median(Distribution.@Nullable Percentiles values) {
        return values == null ? "-" : Units.fixed(values.p50(), 1) + " ms";
    }

    public void print(Console console) {
        console.heading(
                "Rerun against " + server + ": " + Units.count(clients, "client") + " in " + Units.duration(seconds));
        console.println("Clients    " + joined + " joined, " + refused + " refused, " + dropped + " dropped"
                + (joined + refused < clients
                        ? ", " + (clients - joined - refused) + " not started before the end"
                        : ""));
        printReasons("refused", refusedReasons, console);
        printReasons("dropped", droppedReasons, console);
        if (joined == 0) {
            return;
        }
        console.println("Bunches    " + Units.count(bunches.sent) + " sent, " + Units.count(bunches.rewritten)
                + " of them rewritten; " + Units.count(bunches.skipped) + " skipped");
        printReasons("skipped", bunches.skippedReasons, console);
        console.println("Calls      " + Units.count(calls.movesRewritten, "stock move") + " rewritten; "
                + Units.count(calls.asRecorded, "call") + " not wholly read");
        printReasons("as recorded", calls.asRecordedReasons, console);
        console.println("Up         " + describe(c2s));
        console.println("Down       " + describe(s2c));
        TextTable table = new TextTable("Milliseconds", ">Median", ">90%", ">99%", ">Most");
        addRow(table, "Join", joinTimeMs);
        addRow(table, "Round trip", roundTripMs);
        addRow(table, "Server tick spacing", serverTickMs);
        addRow(table, "Generator's lateness", latenessMs);
        console.println("");
        console.table(table);
    }

    private static String describe(Traffic traffic) {
        return Units.bytes((double) traffic.bytesPerClient) + " a client, "
                + Units.percent(traffic.lost, traffic.packets) + " of packets lost";
    }

    private static void printReasons(String verb, Map<String, Long> reasons, Console console) {
        reasons.forEach((reason, count) ->
                console.println("           " + Units.count(count) + " " + verb + ": " + Escapes.clip(reason, 200)));
    }

    private static void addRow(TextTable table, String label, Distribution.@Nullable Percentiles values) {
        if (values != null) {
            table.add(
                    label,
                    Units.fixed(values.p50(), 1),
                    Units.fixed(values.p90(), 1),
                    Units.fixed(values.p99(), 1),
                    Units.fixed(values.max(), 1));
        }
    }
}
