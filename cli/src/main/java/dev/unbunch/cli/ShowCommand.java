package dev.unbunch.cli;

import dev.unbunch.dissect.OnePacket;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Inputs;
import dev.unbunch.source.OpenSession;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Units;
import dev.unbunch.view.TreeText;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "show",
        description = {
            "Show one packet as a tree of fields with their bit offsets.",
            "A bunch that the packet completes from fragments follows as a tree of its own."
        },
        footer = "  unbunch show match.pcap 15")
final class ShowCommand implements Subcommand {
    /** How far decoding goes on after the packet, so that a bunch of it that was queued still shows its content. */
    private static final int LOOK_AHEAD = 10_000;

    @Parameters(
            paramLabel = "FILE... N",
            arity = "1..*",
            hideParamSyntax = true,
            description = "Captures or a replay, then the packet's number as packets and Wireshark show it.")
    private List<String> arguments = List.of();

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    private int framesAfter;

    @Override
    public void run(Console console) {
        String last = arguments.get(arguments.size() - 1);
        if (arguments.size() < 2 || !last.matches("0*[1-9]\\d{0,17}")) {
            throw CommandException.usage(
                    "give a capture and a packet number from 1, as in: unbunch show match.pcap 15");
        }
        long number = Long.parseLong(last);

        Inputs inputs = Inputs.of(
                arguments.subList(0, arguments.size() - 1).stream()
                        .map(Path::of)
                        .toList(),
                false,
                console);
        inputs.packets();
        Decoding decoding = reading.decoding(inputs, console);
        inputs.forEachSession(console, capture -> {
            OnePacket dissector = new OnePacket(capture.info(), number);
            OpenSession.Outcome outcome = capture.decodeWhile(
                    decoding, dissector.listener(), () -> !dissector.hasFound() || ++framesAfter < LOOK_AHEAD);
            long frames = outcome.packets();
            if (dissector.hasFound()) {
                TreeText.print(dissector.trees(), console);
                return;
            }
            outcome.warnings().forEach(console::warn);
            if (number > frames) {
                throw CommandException.usage(
                        "there is no packet " + number + "; the capture holds " + Units.count(frames));
            }
            console.println(
                    "Packet " + number
                            + " is not part of an Unreal connection: it is other traffic, an IP fragment, or the second copy of a packet that was captured twice.");
        });
    }
}
