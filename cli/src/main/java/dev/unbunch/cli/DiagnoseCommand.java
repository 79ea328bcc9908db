package dev.unbunch.cli;

import dev.unbunch.diagnose.Finding;
import dev.unbunch.diagnose.Overrides;
import dev.unbunch.report.Findings;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.Dataset;
import dev.unbunch.source.Inputs;
import dev.unbunch.sql.Database;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryCollector;
import dev.unbunch.summary.SummaryJson;
import dev.unbunch.table.FindingTables;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "diagnose",
        description = {
            "Say why players dropped or lagged, with the packets that prove it.",
            "The exit status is 1 if a finding is an error."
        },
        footer = {"  unbunch diagnose match.pcap", "  unbunch diagnose east.pcap west.pcap --offset west.pcap=-0.25"})
final class DiagnoseCommand implements Subcommand {
    @Mixin
    private final InputOptions input = new InputOptions();

    @Option(names = "--json", description = "Print one JSON document.")
    private boolean json;

    @Option(names = "--all", description = "List every finding, not only the first of each kind.")
    private boolean all;

    @Option(
            names = "--reliable-buffer",
            paramLabel = "N",
            description = "The game's RELIABLE_BUFFER. The default is the profile's.")
    private int reliableBuffer;

    @Option(
            names = "--max-bunch-bytes",
            paramLabel = "N",
            description = "The game's largest bunch. The default is the profile's.")
    private int maxBunchBytes;

    @Option(
            names = "--rate",
            paramLabel = "BYTES",
            description = "What the server allows a connection each second. The default is the client's Netspeed.")
    private int rate;

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    private final List<Finding> findings = new ArrayList<>();

    @Override
    public void run(Console console) throws IOException {
        Inputs inputs = input.resolve(console);
        Decoding decoding = reading.decoding(inputs);
        Overrides overrides = new Overrides(reliableBuffer, maxBunchBytes, rate);
        if (reliableBuffer < 0 || maxBunchBytes < 0 || rate < 0) {
            throw CommandException.usage("a limit is a number above 0");
        } else if (!overrides.equals(Overrides.NONE) && !inputs.datasets().isEmpty()) {
            throw CommandException.usage("an export is diagnosed already; other limits need the capture");
        }
        List<String> warnings = new ArrayList<>();
        inputs.forEachSession(console, capture -> {
            SummaryCollector collector = new SummaryCollector(capture, decoding, overrides);
            Summary summary = collector.collect(SessionListener.WANTING_BLOCKS);
            warnings.addAll(inputs.each() ? summary.namedWarnings() : summary.warnings());
            findings.addAll(collector.diagnosis().findings());
        });
        if (!inputs.datasets().isEmpty()) {
            try (Database database = new Database(inputs.datasets(), List.of(FindingTables.FINDINGS))) {
                findings.addAll(Findings.read(database, "main"));
            }
            for (Dataset dataset : inputs.datasets()) {
                if (dataset.parts(FindingTables.FINDINGS.name()).isEmpty()) {
                    warnings.add(dataset.root() + " has no table of findings; diagnose the capture itself");
                }
            }
        }
        findings.sort(Finding.WORST_FIRST);
        if (json) {
            SummaryJson.write(new TreeMap<>(Map.of("findings", findings, "warnings", warnings)), console.out());
        } else {
            Findings.print(findings, all, console);
        }
        warnings.forEach(console::warn);
    }

    @Override
    public int status() {
        return findings.stream().anyMatch(finding -> finding.severity().equals(Finding.ERROR)) ? FOUND : 0;
    }
}
