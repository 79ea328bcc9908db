package dev.unbunch.cli;

import dev.unbunch.session.Decoding;
import dev.unbunch.source.Inputs;
import dev.unbunch.sql.Database;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryCollector;
import dev.unbunch.table.PacketLedger;
import dev.unbunch.table.Tables;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.view.PacketLines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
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
        footer = "  unbunch packets match.pcap --connection 1 | less")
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

    @Override
    public void run(Console console) throws IOException {
        Inputs inputs = Inputs.of(paths, false, console);
        Decoding decoding = reading.decoding(inputs, console);
        PacketLines lines = new PacketLines(console, connection);
        inputs.forEachSession(console, capture -> {
            PacketLedger ledger = new PacketLedger(
                    capture.info(), PacketLedger.WIDE_WINDOW, entry -> lines.print(entry.cells(), entry.notes()));
            Summary summary = new SummaryCollector(capture, decoding).collect(PacketLines.describing(ledger));
            ledger.finish();
            summary.warnings().forEach(console::warn);
        });
        if (!inputs.datasets().isEmpty()) {
            try (Database database = new Database(inputs.datasets(), List.of(Tables.PACKETS))) {
                database.scan(Tables.PACKETS, "ORDER BY session, packet_number", row -> lines.print(row, ""));
            }
        }
        if (connection != null && !lines.hasPrinted()) {
            throw CommandException.usage("there is no connection " + connection + "; summary --all lists them");
        }
    }
}
