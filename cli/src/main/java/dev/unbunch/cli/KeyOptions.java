package dev.unbunch.cli;

import dev.unbunch.cipher.KeyFile;
import dev.unbunch.cipher.Keys;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.TypedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that names a key file. */
final class KeyOptions {
    @Option(
            names = "--keys",
            paramLabel = "FILE",
            description = "AES keys: a line with KEY, or lines with TOKEN KEY; hex or Base64.")
    private @Nullable Path file;

    private @Nullable Keys keys;

    boolean isGiven() {
        return file != null;
    }

    /** Reads the file once, since it may be a pipe. */
    Keys read() {
        if (file == null) {
            return Keys.NONE;
        } else if (!Files.exists(file) && file.toString().matches("[\\w+/=-]{43,66}")) {
            throw CommandException.usage(
                    "--keys takes a file, and there is none of that name; a key on the command line would stay in the shell's history");
        }
        try {
            keys = keys != null ? keys : KeyFile.read(TypedFile.read(file), file.toString());
            return keys;
        } catch (IOException e) {
            throw CommandException.failure(file, e);
        }
    }
}
