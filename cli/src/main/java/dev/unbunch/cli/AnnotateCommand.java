package dev.unbunch.cli;

import dev.unbunch.annotate.Annotation;
import dev.unbunch.files.OutputFile;
import dev.unbunch.session.Counter;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.Inputs;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Units;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "annotate",
        description = {
            "Write a copy of a capture that Wireshark shows decoded.",
            "It has the same frames with the same numbers. Each Unreal packet gets a comment, and each finding stands on its packets. With the plug-in wireshark/unbunch.lua they are a protocol, with a tree and display filters."
        },
        footer = {
            "  unbunch annotate match.pcap -o annotated.pcapng",
            "  unbunch annotate match.pcap -o annotated.pcapng --project ~/MyGame"
        })
final class AnnotateCommand implements Subcommand {
    private static final Path PLUGIN = Path.of("wireshark", "unbunch.lua");

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Captures, which are merged by time; - for standard input.")
    private List<Path> paths = List.of();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            required = true,
            description = "The copy, in the pcapng format.")
    private Path output = Path.of("");

    @Option(names = "--comments-only", description = "Leave out what only the plug-in reads, for a much smaller file.")
    private boolean commentsOnly;

    @Option(names = "--force", description = "Replace the file.")
    private boolean force;

    @Mixin
    private final OffsetOptions offsets = new OffsetOptions();

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    @Override
    public void run(Console console) {
        CaptureFiles files = offsets.shift(Inputs.of(paths, false, console)).packets();
        OutputFile.check(output, force);
        Annotation.Result result = Annotation.write(files, reading.decoding(console), !commentsOnly, output, console);
        console.announce(
                output,
                "Wrote " + output + ": " + Units.count(result.frames(), "frame") + ", with comments for "
                        + Units.count(result.packets(), "Unreal packet") + " and "
                        + Units.count(result.findings(), "finding") + ".");
        if (!commentsOnly && result.packets() > 0) {
            console.announce(
                    output,
                    "To show the decoded fields, and filter by them (such as unreal.rpc), Wireshark needs the plug-in "
                            + plugin());
            console.announce(
                    output,
                    "To install it, copy it into the folder under Help > About Wireshark > Folders > Personal Lua Plugins.");
        }
        long decrypted = result.summary().total(Counter.DECRYPTED_PACKETS.key());
        console.note("The annotated file holds all that the capture holds, with any address, player id and login ticket"
                + (decrypted == 0 ? "" : ", and " + Units.count(decrypted, "decrypted packet") + " in the clear")
                + "; to share it, run 'unbunch redact' first and annotate that.");
        result.summary().warnings().forEach(console::warn);
    }

    /** A package has it beside the jar, and a checkout two folders above. */
    private static Path plugin() {
        Path jar = Path.of(URI.create(AnnotateCommand.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        return Stream.of(
                        jar.resolveSibling(PLUGIN),
                        jar.resolveSibling("../..").resolve(PLUGIN).normalize())
                .filter(Files::isRegularFile)
                .findFirst()
                .orElse(PLUGIN);
    }
}
