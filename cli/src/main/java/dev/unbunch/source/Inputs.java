package dev.unbunch.source;

import dev.unbunch.capture.CaptureReader;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The sessions that a command line names.
 *
 * @param each whether every capture is a session of its own, so that one bad file need not stop the rest
 */
public record Inputs(List<CaptureFiles> captures, List<Dataset> datasets, boolean each) {
    /** Sorts paths by their content. A folder that is no export stands for the captures in it. */
    public static Inputs of(List<Path> paths, boolean each, Console console) {
        List<Path> files = new ArrayList<>();
        List<Dataset> datasets = new ArrayList<>();
        Set<Path> seen = new HashSet<>();
        for (Path path : paths) {
            if (path.toString().isEmpty()) {
                throw CommandException.usage("a file name is empty");
            }
            if (!seen.add(path.toAbsolutePath().normalize())) {
                continue;
            }
            try {
                if (path.equals(CaptureFiles.STANDARD_INPUT) || !Files.isDirectory(path)) {
                    files.add(path);
                } else {
                    Dataset.find(path).ifPresentOrElse(datasets::add, () -> files.addAll(capturesIn(path, console)));
                }
            } catch (IOException e) {
                throw CommandException.failure(path, e);
            }
        }
        List<CaptureFiles> sessions = each
                ? files.stream().map(file -> new CaptureFiles(List.of(file))).toList()
                : files.isEmpty() ? List.of() : List.of(new CaptureFiles(files));
        return new Inputs(sessions, datasets, each);
    }

    private static List<Path> capturesIn(Path folder, Console console) {
        List<Path> captures = new ArrayList<>();
        List<String> skipped = new ArrayList<>();
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path file : entries.filter(Files::isRegularFile).sorted().toList()) {
                try {
                    if (!isReplay(file)) {
                        CaptureReader.open(file).close();
                    }
                    captures.add(file);
                } catch (IOException e) {
                    skipped.add(CommandException.describe(e));
                }
            }
        } catch (IOException e) {
            throw CommandException.failure(folder, e);
        }
        if (captures.isEmpty()) {
            throw CommandException.failure(
                    folder
                            + ": this folder holds no pcap or pcapng capture and is no export; name a capture or the folder that export wrote");
        }
        if (!skipped.isEmpty()) {
            console.warn(
                    "skipped " + Units.count(skipped.size(), "file") + " in " + folder + ", such as " + skipped.get(0));
        }
        return captures;
    }

    private static boolean isReplay(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return ReplayReader.recognises(in.readNBytes(Integer.BYTES));
        }
    }

    /** The one session of a command that needs the packets' bytes. */
    public CaptureFiles packets() {
        if (!datasets.isEmpty()) {
            throw CommandException.usage("an export does not hold the packets' bytes; give the capture itself");
        }
        return captures.get(0);
    }

    /** Opens each capture or recording in turn. */
    public void forEachSession(Console console, Consumer<OpenSession> action) {
        int read = datasets.size();
        Set<String> sessions = new HashSet<>();
        for (CaptureFiles files : captures) {
            OpenSession opened;
            try {
                opened = files.open(console);
            } catch (CommandException e) {
                if (!each || captures.size() == 1) {
                    throw e;
                }
                console.warn("skipped " + e.getMessage());
                continue;
            }
            try (OpenSession capture = opened) {
                String id = capture.info().id();
                if (!sessions.add(id) || datasets.stream().anyMatch(dataset -> dataset.holds(id))) {
                    console.warn("skipped " + capture.info().files().get(0) + ": session " + id + " was given twice");
                } else {
                    action.accept(capture);
                }
                read++;
            }
        }
        if (read == 0) {
            throw CommandException.failure("none of the files could be read");
        }
    }
}
