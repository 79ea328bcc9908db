package dev.unbunch.source;

import static java.util.Objects.requireNonNull;

import dev.unbunch.capture.CaptureTool;
import dev.unbunch.capture.Frame;
import dev.unbunch.capture.FrameSource;
import dev.unbunch.capture.MergedCapture;
import dev.unbunch.capture.PcapngCopy;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.Frontend;
import dev.unbunch.task.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The capture files of one session, or its one replay. {@code -} stands for standard input.
 *
 * @param offsets nanoseconds to add to a file's clock
 * @param original null unless this is a temporary redacted copy, which is shown without its folder
 */
public record CaptureFiles(
        List<Path> files, Map<Path, Long> offsets, @Nullable SessionIds original, TimeWindow window) {
    public CaptureFiles(List<Path> files) {
        this(files, Map.of());
    }

    public CaptureFiles(List<Path> files, Map<Path, Long> offsets) {
        this(files, offsets, null, TimeWindow.WHOLE);
    }

    static final Path STANDARD_INPUT = Path.of("-");

    /** How many records that are no packets are held while looking for the first packet. */
    private static final int MAX_LEADING = 1 << 16;

    /** Opens the files and reads the first packet, which gives the session its start and its id. */
    public OpenSession open(Frontend frontend) {
        return open(frontend, frontend.threads());
    }

    OpenSession open(Frontend frontend, int threads) {
        return open(frontend, threads, this);
    }

    /** Opens files that {@link #repeatable} made of {@code given}, under the names that those have. */
    public OpenSession openAs(CaptureFiles given, Frontend frontend) {
        return open(frontend, frontend.threads(), given);
    }

    /** The ids and the names in messages come from {@code given}, of which these files may be a copy. */
    private OpenSession open(Frontend frontend, int threads, CaptureFiles given) {
        String label = given.label();
        try {
            long total = size();
            Progress progress =
                    frontend.progress(label, files.stream().allMatch(CaptureFiles::isRepeatable) ? total : 0);
            List<MergedCapture.Part> parts = new ArrayList<>();
            for (int i = 0; i < files.size(); i++) {
                Path file = files.get(i);
                String name = given.name(given.files.get(i));
                parts.add(new MergedCapture.Part(
                        () -> Decompressors.open(progress.counting(stream(file, frontend)), name),
                        isRepeatable(file),
                        offsets.getOrDefault(file, 0L)));
            }
            FrameSource source;
            if (files.size() == 1 && !offsets.containsKey(files.get(0))) {
                PushbackInputStream in =
                        new PushbackInputStream(progress.counting(stream(files.get(0), frontend)), Integer.BYTES);
                byte[] start = in.readNBytes(Integer.BYTES);
                in.unread(start);
                if (ReplayReader.recognises(start)) {
                    return openReplay(in, label, given, progress);
                }
                source = Decompressors.open(in, label);
            } else {
                source = new MergedCapture(parts);
            }
            Frame first = source.next();
            List<Frame> leading = new ArrayList<>();
            for (; first != null && !first.isPacket() && leading.size() < MAX_LEADING; first = source.next()) {
                leading.add(first.copy());
            }
            SessionInfo info = new SessionInfo(
                    given.ids(first),
                    files.stream().map(this::name).toList(),
                    first == null ? 0 : first.time(),
                    null,
                    window,
                    source.tool());
            Stream.ofNullable(first).forEach(leading::add);
            return new OpenCapture(info, label, source, leading, progress, threads);
        } catch (IOException e) {
            throw new DataAccessException(label, e);
        }
    }

    private OpenSession openReplay(InputStream in, String name, CaptureFiles given, Progress progress)
            throws IOException {
        try {
            ReplayReader reader = new ReplayReader(in, name);
            long start = reader.fileHeader().startTime();
            Recording recording = Recording.of(reader.fileHeader(), reader.demoHeader());
            return new OpenReplay(
                    new SessionInfo(
                            given.ids(Frame.of(start, Frame.NOT_A_PACKET, new byte[0])),
                            List.of(name),
                            start,
                            recording,
                            window,
                            CaptureTool.OTHER),
                    reader,
                    progress);
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** What messages call the session. */
    public String label() {
        return files.size() == 1 ? name(files.get(0)) : files.size() + " files";
    }

    /** The same session, with whatever can be read only once copied into the folder. */
    public CaptureFiles repeatable(ScratchFolder scratch, Frontend frontend) throws IOException {
        List<Path> copies = new ArrayList<>(files);
        Map<Path, Long> shifts = new HashMap<>(offsets);
        for (int i = 0; i < copies.size(); i++) {
            if (!isRepeatable(files.get(i))) {
                copies.set(i, scratch.path().resolve("input-" + (i + 1)));
                if (offsets.containsKey(files.get(i))) {
                    shifts.put(copies.get(i), offsets.get(files.get(i)));
                }
                try (InputStream in = stream(files.get(i), frontend)) {
                    Files.copy(in, copies.get(i));
                }
            }
        }
        return new CaptureFiles(copies, shifts, original, window);
    }

    /** The session as a redacted copy in the folder, which {@code redact} writes from files that it may read again. */
    public CaptureFiles redacted(Path folder, Frontend frontend, BiConsumer<CaptureFiles, Path> redact)
            throws IOException {
        try (ScratchFolder scratch = ScratchFolder.temporary()) {
            CaptureFiles source = repeatable(scratch, frontend);
            SessionIds ids;
            try (OpenSession session = source.open(frontend, 1, this)) {
                ids = session.info().ids();
            }
            Path copy = Files.createTempDirectory(folder, "")
                    .resolve(requireNonNull(files.get(0).getFileName()));
            redact.accept(source, copy);
            return new CaptureFiles(List.of(copy), Map.of(), ids, window);
        }
    }

    /** Writes the captures as one pcapng file with other comments. They must be {@linkplain #repeatable repeatable}. */
    public void copy(PcapngCopy.Commenter commenter, OutputStream out, Frontend frontend) throws IOException {
        Progress progress = frontend.progress(label(), size());
        try {
            PcapngCopy.write(
                    files.stream()
                            .map(file -> new PcapngCopy.Input(
                                    () -> Decompressors.open(progress.counting(stream(file, frontend)), name(file)),
                                    offsets.getOrDefault(file, 0L)))
                            .toList(),
                    commenter,
                    out);
        } finally {
            progress.close();
        }
    }

    static boolean isRepeatable(Path file) {
        return !file.equals(STANDARD_INPUT) && Files.isRegularFile(file);
    }

    private static InputStream stream(Path file, Frontend frontend) throws IOException {
        return file.equals(STANDARD_INPUT) ? frontend.standardInput() : Files.newInputStream(file);
    }

    private String name(Path file) {
        return file.equals(STANDARD_INPUT)
                ? "standard input"
                : String.valueOf(original != null ? file.getFileName() : file);
    }

    private long size() throws IOException {
        long total = 0;
        for (Path file : files) {
            total += isRepeatable(file) ? Files.size(file) : 0;
        }
        return total;
    }

    private SessionIds ids(@Nullable Frame first) throws IOException {
        Path file = Collections.min(files);
        SessionIds ids = SessionIds.of(
                file.equals(STANDARD_INPUT) ? "stdin" : String.valueOf(file.getFileName()), size(), first);
        return original == null ? ids : original.ofRedactedCopy(ids);
    }
}
