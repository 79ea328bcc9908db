package dev.unbunch.cli;

import dev.unbunch.files.ScratchFolder;
import dev.unbunch.redact.Redaction;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Inputs;
import dev.unbunch.terminal.Console;
import picocli.CommandLine.Option;

/** The flag of the commands whose output is passed around. */
final class RedactOptions {
    @Option(names = "--redact", description = "Replace addresses, names, ids and tickets first, as redact does.")
    private boolean redact;

    /** The inputs, or their redacted copies in the folder. */
    Inputs apply(Inputs inputs, Decoding decoding, ScratchFolder scratch, Console console) {
        return redact ? Redaction.of(inputs, decoding, scratch.path(), console) : inputs;
    }
}
