package dev.unbunch.cli;

import dev.unbunch.export.SessionTables;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Inputs;
import dev.unbunch.source.TimeWindow;
import dev.unbunch.sql.Database;
import dev.unbunch.sql.JoinSql;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryCollector;
import dev.unbunch.summary.SummaryJson;
import dev.unbunch.table.PacketLedger;
import dev.unbunch.table.Tables;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.WindowOptions;
import dev.unbunch.text.Units;
import dev.unbunch.view.PacketLines;
import dev.unbunch.view.PacketSearch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "packets",
        description = {
            "List the Unreal packets, one line each.",
            "The numbers are Wireshark's frame numbers, and show takes them."
        },
        footer = {
            "  unbunch packets match.pcap --connection 1 | more",
            "  unbunch packets match.pcap --rpc ServerFire --since 3:10 --until 3:20"
        })
final class PacketsCommand implements Subcommand {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Captures, which are merged by time; a replay; - for standard input; or an exported folder.")
    private List<Path> paths = List.of();

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    @Option(names = "--connection", paramLabel = "N", description = "Only this connection, as summary numbers them.")
    private @Nullable Integer connection;

    @Option(names = "--direction", paramLabel = "c2s|s2c", description = "Only what the client, or the server, sent.")
    private @Nullable String direction;

    @Option(names = "--class", paramLabel = "NAME", description = "Only packets that hold something of this class.")
    private @Nullable String className;

    @Option(
            names = "--actor",
            paramLabel = "ACTOR",
            description = "Only those of this actor: an id such as 1:2, a NetGUID, or a part of a class or a name.")
    private @Nullable String actor;

    @Option(
            names = "--rpc",
            paramLabel = "NAME",
            description = "Only those that call this RPC: a name, or an index such as '#12'.")
    private @Nullable String rpc;

    @Mixin
    private final WindowOptions window = new WindowOptions();

    @Override
    public void run(Console console) throws IOException {
        PacketLines lines = new PacketLines(console, connection, direction == null ? null : directionOf(direction));
        Inputs inputs = window.apply(Inputs.of(paths, false, console));
        Decoding decoding = reading.decoding(inputs, console);
        PacketSearch search = new PacketSearch(className, actor, rpc);
        Summary summary = search.isEmpty()
                ? list(inputs, decoding, lines, console)
                : search(search, inputs, decoding, lines, console);
        if (lines.hasPrinted()) {
            return;
        } else if (connection != null
                && inputs.window().coversAll()
                && summary.connections().stream().noneMatch(one -> one.connectionId() == connection)) {
            throw CommandException.usage("there is no connection " + connection + "; summary --all lists them");
        } else if (!search.isEmpty() || direction != null || !inputs.window().coversAll()) {
            console.warn("no packet passes all the filters");
        }
    }

    /** Streams a capture, so that the first lines come at once. */
    private Summary list(Inputs inputs, Decoding decoding, PacketLines lines, Console console) throws IOException {
        List<Summary> summaries = new ArrayList<>();
        inputs.forEachSession(console, capture -> {
            PacketLedger ledger = new PacketLedger(
                    capture.info(), PacketLedger.WIDE_WINDOW, entry -> lines.print(entry.cells(), entry.notes()));
            Summary summary = new SummaryCollector(capture, decoding).collect(PacketLines.describing(ledger));
            ledger.finish();
            summary.warnings().forEach(console::warn);
            summaries.add(summary);
        });
        if (!inputs.datasets().isEmpty()) {
            try (Database database = new Database(inputs.datasets(), PacketSearch.TABLES)) {
                database.scan(
                        Tables.PACKETS,
                        "WHERE " + condition(inputs.window()) + " ORDER BY session, packet_number",
                        row -> lines.print(row, ""));
            }
            inputs.datasets().forEach(dataset -> summaries.addAll(SummaryJson.read(dataset)));
        }
        return Summary.combine(summaries);
    }

    /** The tables are those of the whole session, so that a name outside the window is not taken for a mistyped one. */
    private Summary search(PacketSearch search, Inputs inputs, Decoding decoding, PacketLines lines, Console console)
            throws IOException {
        try (ScratchFolder scratch = ScratchFolder.temporary()) {
            SessionTables sessions = SessionTables.of(
                    inputs.within(TimeWindow.WHOLE), decoding, PacketSearch.TABLES, scratch.path(), console);
            sessions.warnings(false).forEach(console::warn);
            try (Database database = new Database(sessions.datasets(), PacketSearch.TABLES)) {
                long outside = search.find(database, condition(inputs.window()), lines::print);
                if (outside > 0) {
                    console.warn("no line shows " + Units.count(outside, "match")
                            + " from the client, whose side of a recording is in no packet; see the table rpcs");
                }
            }
            return sessions.summary();
        }
    }

    private String condition(TimeWindow part) {
        return part.sql("time")
                + (part.withoutJoin() ? " AND " + JoinSql.afterJoin() : "")
                + (connection == null ? "" : " AND connection_id = " + connection)
                + (direction == null
                        ? ""
                        : " AND direction = "
                                + Database.literal(directionOf(direction).label()));
    }

    private static Direction directionOf(String label) {
        return Stream.of(Direction.values())
                .filter(one -> one.label().equalsIgnoreCase(label))
                .findFirst()
                .orElseThrow(() -> CommandException.usage("--direction is c2s or s2c, not '" + label + "'"));
    }
}
