package dev.unbunch.cli;

import dev.unbunch.files.OutputFile;
import dev.unbunch.redact.Account;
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
            "Where logins travel, it keeps only what is known to be harmless. It ends by listing what it kept."
        },
        footer = {
            "  unbunch redact match.pcap -o public.pcapng",
            "  unbunch redact match.pcap -o public.pcapng --strict",
            "  unbunch redact match.replay -o public.replay --also Teammate"
        })
final class RedactCommand implements Subcommand {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Captures, which are merged by time, or a recording.")
    private List<Path> paths = List.of();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            required = true,
            description = "The copy: pcapng, or a recording if the input is one.")
    private Path output = Path.of("");

    @Option(names = "--also", paramLabel = "TEXT", description = "Replace this too, such as another player's name.")
    private List<String> also = new ArrayList<>();

    @Option(
            names = "--strict",
            description = "Also blank the payload that cannot be decoded, and every string in a property or an RPC.")
    private boolean strict;

    @Option(
            names = "--keep-unreadable",
            description = "Keep packets that cannot be read, to report a decoding bug. They may hold a login.")
    private boolean keepUnreadable;

    @Option(names = "--force", description = "Replace the file.")
    private boolean force;

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    @Override
    public void run(Console console) {

        CaptureFiles files = Inputs.of(paths, false, console).packets();
        OutputFile.check(output, force);
        Redaction.Result result = Redaction.write(
                files, reading.decoding(console), new Redaction.Options(also, strict, keepUnreadable), output, console);
        console.announce(
                output,
                "Wrote " + output + ": " + Units.count(result.packets(), "packet")
                        + ". A search at every bit offset found none of the replaced secrets in it.");
        Account account = result.account();
        list("Replaced", account.replaced(), console);
        list("Blanked or left out", account.removed(), console);
        list("Kept", account.kept(), console);
        list("Kept, although it may be personal", account.risks(), console);
        Stream.concat(result.fileWarnings().stream(), result.warnings().stream())
                .forEach(console::warn);
    }

    private void list(String heading, List<String> items, Console console) {
        if (!items.isEmpty()) {
            console.announce(output, heading + ":");
            items.forEach(item -> console.announce(output, "  " + item));
        }
    }
}
