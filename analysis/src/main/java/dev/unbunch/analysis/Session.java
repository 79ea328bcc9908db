package dev.unbunch.analysis;

import dev.unbunch.diagnose.Finding;
import dev.unbunch.diagnose.Overrides;
import dev.unbunch.dissect.AllPackets;
import dev.unbunch.dissect.PacketTree;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.Inputs;
import dev.unbunch.source.OpenSession;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryCollector;
import dev.unbunch.table.Column;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import dev.unbunch.task.CancelledException;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.Frontend;
import dev.unbunch.task.InvalidRequestException;
import dev.unbunch.task.Progress;
import dev.unbunch.text.Escapes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A capture, a recording or an exported folder, and the questions that can be asked of it.
 *
 * <p>It is immutable and keeps no file open. Each question reads the files anew, and fails with a
 * {@link DataAccessException} if they cannot be read. The answers do not depend on the number of threads.
 */
public final class Session {
    /** The caller's settings and callbacks, as the rest of the library asks for them. */
    private record Settings(int threads, Consumer<String> warnings, LongConsumer bytesRead) implements Frontend {
        @Override
        public void warn(String warning) {
            warnings.accept(warning);
        }

        @Override
        public Progress progress(String label, long totalBytes) {
            return bytesRead::accept;
        }
    }

    private final List<Path> files;
    private final Decoding decoding;
    private final Settings settings;

    private Session(List<Path> files, Decoding decoding, Settings settings) {
        this.files = files;
        this.decoding = decoding;
        this.settings = settings;
    }

    /** A file's type is told by its content. Several captures, or a folder of them, are merged by time. */
    public static Session of(Path file, Path... more) {
        return new Session(
                Stream.concat(Stream.of(file), Stream.of(more)).toList(),
                Decoding.of(new ProfileChoice.Infer()),
                new Settings(Runtime.getRuntime().availableProcessors(), Session::log, bytes -> {}));
    }

    private static void log(String warning) {
        System.getLogger(Session.class.getName()).log(System.Logger.Level.WARNING, Escapes.visible(warning));
    }

    /** Gives a version, a schema, keys or a memory budget. By default the version is inferred. An export is decoded already. */
    public Session withDecoding(Decoding other) {
        return new Session(files, other, settings);
    }

    /** Sets how many threads decode, the calling one included. The default is the number of cores. */
    public Session withThreads(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("at least one thread is needed, not " + threads);
        }
        return new Session(files, decoding, new Settings(threads, settings.warnings, settings.bytesRead));
    }

    /** Sets who is told what limits an answer, such as a file that is cut short. By default {@link System.Logger} is. */
    public Session withWarnings(Consumer<String> warnings) {
        return new Session(files, decoding, new Settings(settings.threads, warnings, settings.bytesRead));
    }

    /**
     * Sets who is told each time that more bytes of a capture or a recording have been read, and how many. It can stop
     * the work by throwing {@link CancelledException}, which the question then throws.
     */
    public Session withProgress(LongConsumer bytesRead) {
        return new Session(files, decoding, new Settings(settings.threads, settings.warnings, bytesRead));
    }

    /** What {@code unbunch summary --json} prints. */
    public Summary summary() {
        Summary summary = reader().summary();
        summary.warnings().forEach(settings::warn);
        return summary;
    }

    /** What {@code unbunch diagnose} finds, the worst first. */
    public List<Finding> findings() {
        SessionReader.Diagnosis diagnosis = reader().diagnose(Overrides.NONE);
        diagnosis.warnings().forEach(settings::warn);
        return diagnosis.findings();
    }

    /**
     * Passes on each row of a table, as a map from its columns' names to their cells. A cell is null, a Boolean, an
     * Integer, a Long, a Double, a String or an Instant, by its column's type. {@code action} gets one row at a time,
     * but not always on the calling thread.
     *
     * @throws InvalidRequestException if there is no such table
     */
    public void forEachRow(String table, Consumer<Map<String, @Nullable Object>> action) {
        Table<?> found = Tables.ALL.stream()
                .filter(one -> one.name().equals(table))
                .findAny()
                .orElseThrow(() -> new InvalidRequestException("there is no table '" + table + "'; use one of "
                        + Tables.ALL.stream().map(Table::name).collect(Collectors.joining(", "))));
        reader().scan(found, cells -> action.accept(named(found.columns(), cells)))
                .forEach(settings::warn);
    }

    /**
     * Passes on each Unreal packet as the tree that {@code unbunch show} prints, in the order of their numbers and on the
     * calling thread. The session is decoded first, while the trees wait in a temporary file.
     *
     * @throws InvalidRequestException for an export, which does not hold the packets' bytes
     */
    public void forEachPacket(Consumer<PacketTree> action) {
        CaptureFiles packets = reader().inputs().packets();
        try (OpenSession source = packets.open(settings);
                AllPackets trees = new AllPackets(source.info())) {
            new SummaryCollector(source, decoding).collect(trees).warnings().forEach(settings::warn);
            while (trees.nextNumber() != Long.MAX_VALUE) {
                trees.next().forEach(action);
            }
        } catch (IOException e) {
            throw new DataAccessException(packets.label(), e);
        }
    }

    private static Map<String, @Nullable Object> named(List<Column> columns, @Nullable Object[] cells) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        for (int i = 0; i < cells.length; i++) {
            row.put(columns.get(i).name(), cells[i]);
        }
        return row;
    }

    private SessionReader reader() {
        return new SessionReader(Inputs.of(files, false, settings), decoding, settings);
    }
}
