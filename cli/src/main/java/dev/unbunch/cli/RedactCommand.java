package dev.unbunch.cli;

import dev.unbunch.files.OutputFile;
import dev.unbunch.redact.Redaction;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.Inputs;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Units;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "redact",
        description = {
            "Write a copy to share, with addresses, names, ids and tickets replaced.",
            "It keeps Unreal traffic only, and replaces each text at the same length wherever it occurs. Warnings say what it cannot vouch for."
        },
        footer = {
            "  unbunch redact match.pcap -o public.pcapng",
            "  unbunch redact match.replay -o public.replay --also Teammate"
        })
final class RedactCommand implements Subcommand {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Captures, which are merged by time, or a recording that unbunch made.")
    private List<Path> paths = List.of();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            required = true,
            description = "The copy: pcapng, or a recording if the input is one.")
    private Path output = Path.of("");

    @Option(names = "--also", paramLabel = "TEXT", description = "Replace this too, such as another player's name.")
    private List<String> also = new ArrayList<>();

    @Option(names = "--force", description = "Replace the file.")
    private boolean force;

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    @Override
    public void run(Console console) {

        CaptureFiles files = Inputs.of(paths, false, console).packets();
        OutputFile.check(output, force, files.files());
        Redaction.Result result = Redaction.write(files, reading.decoding(console), also, output, console);
        console.announce(
                output,
                "Wrote " + output + ": " + Units.count(result.packets(), "packet") + ", with "
                        + (result.recording() ? "" : Units.count(result.addresses(), "address") + " and ")
                        + "the names, ids, tokens and options of its logins replaced");
        Stream.of(result.warnings(), result.caveats(), result.changes())
                .flatMap(List::stream)
                .forEach(console::warn);
    }
}
