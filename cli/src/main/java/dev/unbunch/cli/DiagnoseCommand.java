package dev.unbunch.cli;

import dev.unbunch.analysis.SessionReader;
import dev.unbunch.diagnose.Overrides;
import dev.unbunch.diagnose.Severity;
import dev.unbunch.report.FindingsText;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Inputs;
import dev.unbunch.summary.SummaryJson;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.WindowOptions;
import java.io.IOException;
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

    @Mixin
    private final WindowOptions window = new WindowOptions();

    @Option(names = "--json", description = "Print one JSON document.")
    private boolean json;

    @Option(names = "--all", description = "List every finding, not only the first of each kind.")
    private boolean all;

    @Option(
            names = "--reliable-buffer",
            paramLabel = "N",
            description = "The game's RELIABLE_BUFFER. The default is that of the engine version, or of --profile.")
    private int reliableBuffer;

    @Option(
            names = "--max-bunch-bytes",
            paramLabel = "N",
            description = "The game's limit on the size of a bunch. The default is 65536, or that of --profile.")
    private int maxBunchBytes;

    @Option(
            names = "--rate",
            paramLabel = "BYTES",
            description =
                    "The server's bandwidth limit for one connection (MaxClientRate), in bytes a second. The default is the client's Netspeed.")
    private int rate;

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    private boolean foundError;

    @Override
    public void run(Console console) throws IOException {
        Inputs inputs = window.apply(input.resolve(console));
        Decoding decoding = reading.decoding(inputs, console);
        Overrides overrides = new Overrides(reliableBuffer, maxBunchBytes, rate);
        if (reliableBuffer < 0 || maxBunchBytes < 0 || rate < 0) {
            throw CommandException.usage("a limit is a number above 0");
        } else if (!overrides.equals(Overrides.NONE) && !inputs.datasets().isEmpty()) {
            throw CommandException.usage("an export is diagnosed already; other limits need the capture");
        }
        SessionReader.Diagnosis diagnosis = new SessionReader(inputs, decoding, console).diagnose(overrides);
        foundError = diagnosis.findings().stream().anyMatch(finding -> finding.severity() == Severity.ERROR);
        if (json) {
            SummaryJson.write(diagnosis, console.out());
        } else {
            FindingsText.print(diagnosis.findings(), all, console);
        }
        diagnosis.warnings().forEach(console::warn);
    }

    @Override
    public int status() {
        return foundError ? FOUND : 0;
    }
}
