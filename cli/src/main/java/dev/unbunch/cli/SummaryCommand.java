package dev.unbunch.cli;

import dev.unbunch.analysis.SessionReader;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Inputs;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryJson;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.WindowOptions;
import dev.unbunch.view.SummaryText;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "summary",
        description = {
            "Show who connected, the logins, loss, bandwidth and the top actors.",
            "Ports, roles and the engine version are inferred from the bytes."
        },
        footer = "  unbunch summary match.pcap")
final class SummaryCommand implements Subcommand {
    @Mixin
    private final InputOptions input = new InputOptions();

    @Mixin
    private final WindowOptions window = new WindowOptions();

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    @Option(names = "--json", description = "Print one JSON document.")
    private boolean json;

    @Option(names = "--all", description = "List every connection and class, not only a screenful.")
    private boolean all;

    @Override
    public void run(Console console) throws IOException {
        Inputs inputs = window.apply(input.resolve(console));
        Decoding decoding = reading.decoding(inputs, console);
        Summary summary = new SessionReader(inputs, decoding, console).summary();
        if (json) {
            SummaryJson.write(summary, console.out());
        } else {
            new SummaryText(summary, console, all, decoding.profile() instanceof ProfileChoice.Infer).print();
        }
        summary.warnings().forEach(console::warn);
    }
}
