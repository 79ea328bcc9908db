package dev.unbunch.shell;

import dev.unbunch.files.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jline.reader.History;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;

/**
 * The history file. A line that may hold a secret is left out whole, since with a value cut out it would still run, and do
 * something else. The line editor has a history of its own, from which such a line can be recalled until the shell ends.
 */
final class StoredHistory {
    private static final Pattern SECRET = Pattern.compile(
            String.join(
                    "|",
                    // The flags that take a login's values, mistyped ones included.
                    "-(url|also|id\\b|name\\b)",
                    // An option of a login URL.
                    "(ticket|token|password|secret|auth|key)\\w*=|\\?\\w+=",
                    // The shapes of keys, tokens, GUIDs and numeric ids.
                    "[a-z0-9+/]{43}|(?=[\\w+]*\\d)[\\w+]{32}|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}|\\d{17}",
                    // SQL that has both a text and a column that holds a login's values.
                    "\\A(?=.*')(?=.*(player|url|token|ticket|password|login|control|unique_?id))"),
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private final History stored;

    /** Fills {@code recall} from the file. If the file cannot be kept, nothing is stored. */
    StoredHistory(Path file, Terminal terminal, History recall) throws IOException {
        stored = new DefaultHistory(LineReaderBuilder.builder()
                .terminal(terminal)
                .variable(LineReader.HISTORY_FILE, isUsable(file) ? file.toRealPath() : null)
                .variable(LineReader.HISTORY_SIZE, Integer.MAX_VALUE)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .build());
        List<History.Entry> earlier = new ArrayList<>();
        stored.forEach(earlier::add);
        if (earlier.removeIf(entry -> holdsSecret(entry.line()))) {
            // Release 0.1.0 stored every line.
            stored.purge();
            OutputFile.createPrivate(
                    Files.isSymbolicLink(file) ? file.resolveSibling(Files.readSymbolicLink(file)) : file);
            earlier.forEach(entry -> stored.add(entry.time(), entry.line()));
        }
        earlier.forEach(entry -> recall.add(entry.time(), entry.line()));
    }

    static Path defaultFile() {
        return Path.of(Objects.requireNonNullElse(
                System.getenv("UNBUNCH_HISTORY"),
                Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home", "."))
                        + "/.unbunch_history"));
    }

    private static boolean isUsable(Path file) {
        try {
            OutputFile.createPrivate(file);
            return Files.isRegularFile(file) && Files.isWritable(file);
        } catch (IOException e) {
            return false;
        }
    }

    static boolean holdsSecret(String line) {
        return SECRET.matcher(line).find();
    }

    void add(String line) {
        if (!line.isBlank() && !holdsSecret(line)) {
            stored.add(line);
        }
    }
}
