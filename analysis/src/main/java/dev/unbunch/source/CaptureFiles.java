package dev.unbunch.source;

import dev.unbunch.capture.CaptureReader;
import dev.unbunch.capture.Frame;
import dev.unbunch.capture.FrameSource;
import dev.unbunch.capture.MergedCapture;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.Frontend;
import dev.unbunch.task.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The capture files of one session, or its one replay. {@code -} stands for standard input. {@code offsets} are nanoseconds to add to a file's clock. A {@code temporary} file is shown without its folder. */
public record CaptureFiles(List<Path> files, Map<Path, Long> offsets, boolean temporary) {
    public CaptureFiles(List<Path> files) {
        this(files, Map.of(), false);
    }

    static final Path STANDARD_INPUT = Path.of("-");

    /** How many records that are no packets are held while looking for the first packet. */
    private static final int MAX_LEADING = 1 << 16;

    /** Opens the files and reads the first packet, which gives the session its start and its id. */
    public OpenSession open(Frontend frontend) {
        return open(frontend, frontend.threads());
    }

    OpenSession open(Frontend frontend, int threads) {
        String label = label();
        try {
            long total = 0;
            for (Path file : files) {
                total += isRepeatable(file) ? Files.size(file) : 0;
            }
            Progress progress =
                    frontend.progress(label, files.stream().allMatch(CaptureFiles::isRepeatable) ? total : 0);
            List<MergedCapture.Part> parts = new ArrayList<>();
            for (Path file : files) {
                parts.add(new MergedCapture.Part(
                        () -> CaptureReader.open(progress.counting(stream(file, frontend)), name(file)),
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
                    return openReplay(in, label, total, progress);
                }
                source = CaptureReader.open(in, label);
            } else {
                source = new MergedCapture(parts);
            }
            Frame first = source.next();
            List<Frame> leading = new ArrayList<>();
            for (; first != null && !first.isPacket() && leading.size() < MAX_LEADING; first = source.next()) {
                leading.add(first.copy());
            }
            SessionInfo info = new SessionInfo(
                    id(first, total), files.stream().map(this::name).toList(), first == null ? 0 : first.time(), null);
            Stream.ofNullable(first).forEach(leading::add);
            return new OpenCapture(info, label, source, leading, progress, threads);
        } catch (IOException e) {
            throw new DataAccessException(label, e);
        }
    }

    private OpenSession openReplay(InputStream in, String name, long size, Progress progress) throws IOException {
        try {
            ReplayReader reader = new ReplayReader(in, name);
            long start = reader.fileHeader().startTime();
            Recording recording = Recording.of(reader.fileHeader(), reader.demoHeader());
            return new OpenReplay(
                    new SessionInfo(
                            id(Frame.of(start, Frame.NOT_A_PACKET, new byte[0]), size),
                            List.of(name),
                            start,
                            recording),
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
        return new CaptureFiles(copies, shifts, temporary);
    }

    static boolean isRepeatable(Path file) {
        return !file.equals(STANDARD_INPUT) && Files.isRegularFile(file);
    }

    private static InputStream stream(Path file, Frontend frontend) throws IOException {
        return file.equals(STANDARD_INPUT) ? frontend.standardInput() : Files.newInputStream(file);
    }

    private String name(Path file) {
        return file.equals(STANDARD_INPUT) ? "standard input" : String.valueOf(temporary ? file.getFileName() : file);
    }

    /** The file's name and a hash of the size and the first packet: the same for the same files, in whatever folder. */
    private String id(@Nullable Frame first, long size) {
        Path file = Collections.min(files);
        String stem = file.equals(STANDARD_INPUT) ? "stdin" : String.valueOf(file.getFileName());
        stem = stem.replaceFirst("(?i)(\\.(pcapng|pcap|cap|replay|vrf))?(\\.gz)?$", "")
                .replaceAll("[^A-Za-z0-9_-]+", "_");
        CRC32 hash = new CRC32();
        if (first != null) {
            hash.update(ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(first.time())
                    .putLong(size)
                    .array());
            hash.update(first.data(), first.offset(), first.length());
        }
        return stem.substring(0, Math.min(stem.length(), 64)) + "-"
                + HexFormat.of().toHexDigits((int) hash.getValue());
    }
}
