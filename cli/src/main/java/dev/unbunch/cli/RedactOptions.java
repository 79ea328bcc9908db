package dev.unbunch.cli;

import dev.unbunch.files.ScratchFolder;
import dev.unbunch.redact.Redaction;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Inputs;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flag of the commands whose output is passed around. */
final class RedactOptions {
    @Option(names = "--redact", description = "Replace addresses, names, ids and tickets first, as redact does.")
    private boolean redact;

    @Option(names = "--also", paramLabel = "TEXT", description = "With --redact, replace this too.")
    private List<String> also = new ArrayList<>();

    @Option(
            names = "--strict",
            description =
                    "With --redact, also blank the payload that cannot be decoded, and every string in a property or an RPC.")
    private boolean strict;

    /** The inputs, or their redacted copies in the folder. */
    Inputs apply(Inputs inputs, Decoding decoding, ScratchFolder scratch, Console console) {
        if (!redact && (strict || !also.isEmpty())) {
            throw CommandException.usage((strict ? "--strict" : "--also") + " needs --redact");
        }
        return redact
                ? Redaction.of(inputs, decoding, new Redaction.Options(also, strict, false), scratch.path(), console)
                : inputs;
    }
}
