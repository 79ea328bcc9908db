package dev.unbunch.export;

import static java.util.Objects.requireNonNull;

import dev.unbunch.files.ScratchFolder;
import dev.unbunch.platform.Platform;
import dev.unbunch.source.Dataset;
import dev.unbunch.summary.Summary;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.InvalidRequestException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The folder that {@code export} writes. Sessions are staged beside it or inside it, and moved in only when whole. */
public final class ExportFolder implements Closeable {
    private final Path target;
    private final boolean append;
    private final boolean force;
    private final boolean alone;
    private final boolean existed;
    private final ScratchFolder staging;
    private final DatasetWriter writer;
    private final Set<String> committed = new HashSet<>();

    /**
     * Checks the target and starts staging.
     *
     * @param force with {@code append}, replace sessions of the same id; without, replace every table
     * @param alone whether just one session will be written
     */
    public ExportFolder(Path folder, Dataset.Format format, boolean append, boolean force, boolean alone)
            throws IOException {
        this.alone = alone;
        target = folder.endsWith(".") ? folder.toAbsolutePath().normalize() : folder;
        this.append = append;
        this.force = force;
        existed = Files.exists(target, LinkOption.NOFOLLOW_LINKS);

        if (Platform.CURRENT.namesDevice(target) || (existed && !Files.isDirectory(target))) {
            throw new InvalidRequestException(target + " is not a folder; -o takes one");
        }
        Path nearest = target.toAbsolutePath();
        while (!Files.exists(nearest)) {
            nearest = requireNonNull(nearest.getParent());
        }
        if (!Files.isDirectory(nearest) || !Files.isWritable(nearest)) {
            throw new DataAccessException(
                    target + " cannot be written, since " + nearest + " is not a folder that you may write to");
        }
        ScratchFolder.removeAbandoned(nearest);
        if (existed) {
            check(format);
        }
        staging = ScratchFolder.inside(nearest);
        writer = new DatasetWriter(new Dataset(staging.path(), format), Tables.ALL);
    }

    private void check(Dataset.Format format) throws IOException {

        Optional<Dataset> existing = Dataset.find(target);
        if (append && existing.isPresent() && existing.get().format() != format) {
            throw new InvalidRequestException(
                    target + " holds " + existing.get().format() + "; append to it with --format "
                            + existing.get().format());
        }
        try (Stream<Path> entries = Files.list(target)) {
            if (!append && !force && entries.findAny().isPresent()) {
                throw new InvalidRequestException(
                        target + " is not empty; add to it with --append, or replace its tables with --force");
            }
        }
    }

    public DatasetWriter writer() {
        return writer;
    }

    /** Whether a session is to be left out, because the folder has it already. */
    public boolean holds(String session) {
        return writer.sessions().containsKey(session) || keeps(session);
    }

    /** Whether an earlier export's session of that id is there, and may not be replaced. */
    public boolean keeps(String session) {
        return append && !force && Files.exists(target.resolve(Dataset.summary(session)));
    }

    /** Moves a staged session into place. Its summary goes last, and marks it as complete. */
    public void commit(Summary summary) throws IOException {
        commit(summary, List.of());
    }

    /** The same in place of whatever the folder holds under those ids, which are the session's other forms. */
    public void commit(Summary summary, List<String> replaced) throws IOException {
        staging.whileKept(() -> moveIn(summary, replaced));
    }

    private void moveIn(Summary summary, List<String> replaced) throws IOException {
        String session = summary.sessions().get(0).session();
        writer.writeSummary(summary);
        if (!existed && alone && !append) {
            // A new folder of one session can appear in one step, unless another process may be appending to it too.
            Files.createDirectories(requireNonNull(target.toAbsolutePath().getParent()));
            Files.move(staging.path(), target, StandardCopyOption.ATOMIC_MOVE);
            return;
        } else if (existed && !append && committed.isEmpty()) {
            removeEarlierExport();
        }
        for (String other : replaced) {
            if (append && !committed.contains(other)) {
                remove(other);
            }
        }
        committed.add(session);
        Files.deleteIfExists(target.resolve(Dataset.summary(session)));
        for (Table<?> table : Tables.ALL) {
            moveIn(Dataset.partition(
                    table.name(), requireNonNull(writer.sessions().get(session)), session));
        }
        moveIn(Dataset.summary(session));
    }

    /** Every date is searched, since a redacted copy starts at its first Unreal packet, which may be a day later. */
    private void remove(String session) throws IOException {
        Files.deleteIfExists(target.resolve(Dataset.summary(session)));
        for (Path date : dateFolders()) {
            ScratchFolder.deleteTree(date.resolve("session=" + session));
        }
    }

    /** The folders whose files this export may remove or replace. */
    public List<Path> replaceable() throws IOException {
        return force
                ? Stream.concat(dateFolders().stream(), Stream.of(target.resolve(Dataset.SUMMARIES)))
                        .toList()
                : List.of();
    }

    private List<Path> dateFolders() throws IOException {
        List<Path> dates = new ArrayList<>();
        for (Table<?> table : Tables.ALL) {
            if (Files.isDirectory(target.resolve(table.name()))) {
                try (Stream<Path> entries = Files.list(target.resolve(table.name()))) {
                    entries.filter(entry -> String.valueOf(entry.getFileName()).startsWith("date="))
                            .forEach(dates::add);
                }
            }
        }
        return dates;
    }

    /** Removes what an export wrote and nothing else, since the folder may hold the user's own files. */
    private void removeEarlierExport() throws IOException {
        for (Path date : dateFolders()) {
            ScratchFolder.deleteTree(date);
        }
        for (Path summary : new Dataset(target, Dataset.Format.PARQUET).summaries()) {
            Files.deleteIfExists(target.resolve(Dataset.SUMMARIES).resolve(requireNonNull(summary.getFileName())));
        }
    }

    private void moveIn(Path relative) throws IOException {
        Path destination = target.resolve(relative);
        ScratchFolder.deleteTree(destination);
        // The copy of an older export lacks the tables that were added since.
        if (Files.exists(staging.path().resolve(relative))) {
            Files.createDirectories(requireNonNull(destination.getParent()));
            Files.move(staging.path().resolve(relative), destination, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public void close() throws IOException {
        staging.close();
    }
}
