package dev.unbunch.cli;

import dev.unbunch.diagnose.FindingCount;
import dev.unbunch.export.SessionTables;
import dev.unbunch.files.OutputFile;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.report.ReportPage;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Inputs;
import dev.unbunch.sql.Database;
import dev.unbunch.summary.Summary;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.WindowOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "report",
        description = {"Write one page with findings and charts.", "It works offline, and can be attached to a bug."},
        footer = "  unbunch report match.pcap -o match.html")
final class ReportCommand implements Subcommand {
    @Mixin
    private final InputOptions input = new InputOptions();

    @Mixin
    private final WindowOptions window = new WindowOptions();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            required = true,
            description = "The page to write.")
    private Path output = Path.of("");

    @Option(names = "--force", description = "Replace the file.")
    private boolean force;

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    @Mixin
    private final RedactOptions redaction = new RedactOptions();

    @Override
    public void run(Console console) throws IOException {
        OutputFile.check(output, force);
        Inputs inputs = window.apply(input.resolve(console));
        List<Table<?>> tables = Tables.ALL.stream()
                .filter(table -> !List.of("packets", "bunches", "objects").contains(table.name()))
                .<Table<?>>map(table -> table.leavingBlank(Set.of("raw", "parameters")))
                .toList();
        try (ScratchFolder scratch = ScratchFolder.temporary()) {
            Decoding decoding = reading.decoding(inputs, console);
            SessionTables sessions = SessionTables.of(
                    redaction.apply(inputs, decoding, scratch, console),
                    decoding,
                    tables,
                    scratch.path().resolve("tables"),
                    console);
            Summary summary = sessions.summary();
            try (Database database = new Database(sessions.datasets(), tables)) {
                ReportPage.write(output, database, sessions);
            }
            console.announce(output, "Wrote " + output + ": " + FindingCount.describe(summary.findings()));
            sessions.warnings(inputs.each()).forEach(console::warn);
        }
    }
}
