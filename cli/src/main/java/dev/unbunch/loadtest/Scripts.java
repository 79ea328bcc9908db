package dev.unbunch.loadtest;

import dev.unbunch.cipher.Framing;
import dev.unbunch.merge.Analysis;
import dev.unbunch.rerun.ClientScript;
import dev.unbunch.rerun.ScriptReader;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.OpenSession;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the clients of a session. */
public final class Scripts {
    private Scripts() {}

    /** The scripts of one connection, or with null of all that can be rerun. It fails if there is none. */
    public static List<ClientScript> read(
            CaptureFiles files, Decoding decoding, @Nullable Framing framing, @Nullable Integer only, Console console) {
        NavigableMap<Integer, ScriptReader> readers = new TreeMap<>();
        try (OpenSession session = files.open(console)) {
            Analysis reading = (connection, merge) -> {
                int id = connection.id();
                if (only != null && only != id) {
                    return SessionListener.NONE;
                }
                ScriptReader reader = new ScriptReader(connection, decoding.schemas());
                merge.execute(() -> readers.put(id, reader));
                return reader;
            };
            session.decode(decoding, reading).warnings().forEach(console::warn);
        }
        if (readers.isEmpty()) {
            throw only == null
                    ? CommandException.failure(files.label() + ": it holds no Unreal traffic to rerun")
                    : CommandException.usage("there is no connection " + only + "; summary --all lists them");
        }
        List<ClientScript> scripts = new ArrayList<>();
        List<String> obstacles = new ArrayList<>();
        readers.forEach((id, reader) -> {
            try {
                scripts.add(reader.script(decoding.keys(), framing));
            } catch (ClientScript.UnusableException e) {
                obstacles.add("connection " + id + " " + e.getMessage());
            }
        });
        if (scripts.isEmpty()) {
            throw CommandException.failure(files.label() + " cannot be rerun: " + obstacles.get(0));
        } else if (!obstacles.isEmpty()) {
            console.warn("left out " + Units.count(obstacles.size(), "connection") + ": " + obstacles.get(0));
        }
        return scripts;
    }
}
