package dev.unbunch.source;

import static java.util.Objects.requireNonNull;

import dev.unbunch.task.DataAccessException;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An exported folder: {@code TABLE/date=D/session=S/part-N.EXT}, and a summary of each session.
 *
 * @param session the one session that is meant; null for all
 */
public record Dataset(Path root, Format format, @Nullable String session) {
    public Dataset(Path root, Format format) {
        this(root, format, null);
    }
    /** The version of the layout and the columns. Adding a column or a table does not change it. */
    public static final int VERSION = 1;

    /** The key under which each Parquet file carries {@link #VERSION}. */
    public static final String VERSION_KEY = "unbunch.format_version";

    /** Query engines pass over a folder whose name starts with an underscore. */
    public static final String SUMMARIES = "_summary";

    /** How the tables are stored. */
    public enum Format {
        PARQUET,
        JSONL,
        CSV;

        public String extension() {
            return "." + this;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Every export has a file of connections for each session, even an empty one. */
    public static Optional<Dataset> find(Path folder) throws IOException {
        for (Format format : Format.values()) {
            Dataset dataset = new Dataset(folder, format);
            if (!dataset.parts("connections").isEmpty()) {
                return Optional.of(dataset);
            }
        }
        return Optional.empty();
    }

    /** The one session of an export that a file in its folder of summaries stands for. */
    static Optional<Dataset> ofSummary(Path file) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        String name = String.valueOf(file.getFileName());
        return folder == null || !folder.endsWith(SUMMARIES) || !name.endsWith(".json") || !Files.isRegularFile(file)
                ? Optional.empty()
                : find(requireNonNull(folder.getParent()))
                        .map(all -> all.only(name.substring(0, name.lastIndexOf('.'))));
    }

    public Dataset only(String id) {
        return new Dataset(root, format, id);
    }

    /** What names it on a command line. */
    public Path argument() {
        return session == null ? root : root.resolve(summary(session));
    }

    public static Path partition(String table, LocalDate date, String session) {
        return Path.of(table, "date=" + date, "session=" + session);
    }

    public static Path summary(String session) {
        return Path.of(SUMMARIES, session + ".json");
    }

    public boolean holds(String id) {
        return (session == null || session.equals(id)) && Files.exists(root.resolve(summary(id)));
    }

    /** Whether a session has a table, even an empty one. */
    public boolean holds(String table, String session, Instant start) {
        return Files.isDirectory(root.resolve(partition(table, LocalDate.ofInstant(start, ZoneOffset.UTC), session)));
    }

    /** The files of a table, with links resolved. */
    public List<Path> parts(String table) throws IOException {
        return list(root.resolve(table), 3, file -> {
            String name = String.valueOf(file.getFileName());
            return name.startsWith("part-")
                    && name.endsWith(format.extension())
                    && (session == null || file.endsWith(Path.of("session=" + session, name)));
        });
    }

    /** The files of every table, and the summaries. */
    List<Path> files() throws IOException {
        List<Path> files = new ArrayList<>(summaries());
        try (Stream<Path> tables = Files.list(root)) {
            for (Path table : tables.filter(Files::isReadable).toList()) {
                files.addAll(parts(String.valueOf(table.getFileName())));
            }
        }
        return files;
    }

    public List<Path> summaries() throws IOException {
        return list(
                root.resolve(SUMMARIES),
                1,
                file -> session == null ? file.toString().endsWith(".json") : file.endsWith(summary(session)));
    }

    private static List<Path> list(Path folder, int depth, Predicate<Path> wanted) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        List<Path> files = new ArrayList<>();
        try (Stream<Path> tree = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file :
                    tree.filter(wanted).filter(Files::isRegularFile).sorted().toList()) {
                files.add(file.toRealPath());
            }
        }
        return files;
    }

    /** Refuses what a later release wrote in a way that this one would misread. */
    public static void checkVersion(Object place, int version) {
        if (version > VERSION) {
            throw new DataAccessException(place + ": this export has format version " + version
                    + ", and this unbunch reads up to " + VERSION + "; use a newer unbunch");
        }
    }
}
