package dev.unbunch.cli;

import dev.unbunch.analysis.SessionReader;
import dev.unbunch.source.Inputs;
import dev.unbunch.summary.SummaryJson;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.WindowOptions;
import dev.unbunch.view.AdviceText;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "advise",
        description = {
            "Say what would save bandwidth, how much, and which setting to change.",
            "Each saving is computed from what the session really sent."
        },
        footer = {"  unbunch advise match.pcap --project ../MyGame", "  unbunch advise match.replay --markdown"})
final class AdviseCommand implements Subcommand {
    @Mixin
    private final InputOptions input = new InputOptions();

    @Option(names = "--json", description = "Print one JSON document, with every item.")
    private boolean json;

    @Option(names = "--markdown", description = "Print a task list for an issue or a pull request.")
    private boolean markdown;

    @Option(names = "--all", description = "List every item, not only the largest.")
    private boolean all;

    @Mixin
    private final WindowOptions window = new WindowOptions();

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    @Override
    public void run(Console console) throws IOException {
        if (json && markdown) {
            throw CommandException.usage("give either --json or --markdown");
        }
        Inputs inputs = window.apply(input.resolve(console));
        if (!inputs.window().coversAll() && !inputs.datasets().isEmpty()) {
            throw CommandException.usage(
                    "an export holds the advice for its whole session; a window needs the capture");
        }
        SessionReader.Advice advice = new SessionReader(inputs, reading.decoding(inputs, console), console).advise();
        if (json) {
            SummaryJson.write(AdviceText.document(advice), console.out());
        } else {
            new AdviceText(console, markdown, all).print(advice);
        }
        advice.warnings().forEach(console::warn);
    }
}
