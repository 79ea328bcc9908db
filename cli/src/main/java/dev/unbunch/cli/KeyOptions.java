package dev.unbunch.cli;

import dev.unbunch.cipher.KeyFile;
import dev.unbunch.cipher.Keys;
import dev.unbunch.files.TextFile;
import dev.unbunch.terminal.CommandException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that names a key file. */
final class KeyOptions {
    /** A key, alone or behind its token. */
    private static final Pattern KEY_SHAPED = Pattern.compile("(.*[\\s=:,;])?[\\w+/-]{43,66}=?");

    @Option(
            names = "--keys",
            paramLabel = "FILE",
            description = "AES keys: a line with KEY, or lines with TOKEN KEY; hex or Base64.")
    private @Nullable Path file;

    boolean isGiven() {
        return file != null;
    }

    /** The file may be a pipe, so a command calls this once. */
    Keys read() {
        if (file == null) {
            return Keys.NONE;
        } else if (!Files.exists(file) && KEY_SHAPED.matcher(file.toString()).matches()) {
            throw CommandException.usage(
                    "--keys takes a file, and there is none of that name; a key on the command line would stay in the shell's history");
        }
        try {
            return KeyFile.read(TextFile.read(file), String.valueOf(file.getFileName()));
        } catch (IOException e) {
            throw CommandException.failure(file, e);
        }
    }
}
