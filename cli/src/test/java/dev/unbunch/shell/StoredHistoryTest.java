package dev.unbunch.shell;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jline.reader.History;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredHistoryTest {
    @Test
    void linesWithSecretsAreNeitherStoredNorKeptFromBefore(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("history"), "1:top classes\n2:rerun a --url-option Pin=1\n");
        List<String> harmless =
                List.of("open match.pcap --keys keys.txt", "SELECT player FROM connections;", "diff a b --tolerance 5");
        History recall = new DefaultHistory();
        try (Terminal terminal = new DumbTerminal(InputStream.nullInputStream(), OutputStream.nullOutputStream())) {
            StoredHistory history = new StoredHistory(file, terminal, recall);
            harmless.forEach(history::add);
            List.of(
                            "rerun a --url-option=Pin=1",
                            "top; redact a --also 'Amber",
                            "rerun a --id EOS:1",
                            "rerun a --name Amber",
                            "open a --keys " + "0f".repeat(32),
                            "open a --keys " + "Ab/+".repeat(10) + "Abc=",
                            "SELECT *\nFROM connections WHERE player_id = 'x';",
                            "rerun a Ticket=1")
                    .forEach(history::add);
        }
        List<String> stored = Files.readAllLines(file).stream()
                .map(line -> line.replaceFirst("^\\d+:", ""))
                .toList();
        assertEquals(List.of("top classes", harmless), List.of(stored.get(0), stored.subList(1, stored.size())));
        assertEquals(List.of(1, "top classes"), List.of(recall.size(), recall.get(0)));
    }
}
