package dev.unbunch.shell;

import java.nio.file.Path;
import picocli.CommandLine;

/**
 * Reads a path from a command line. Picocli's own converter would put a Java exception into the message, and a lambda
 * would keep all converters out of the launcher's archive of classes.
 */
public final class PathConverter implements CommandLine.ITypeConverter<Path> {
    @Override
    public Path convert(String text) {
        return Path.of(text);
    }
}
