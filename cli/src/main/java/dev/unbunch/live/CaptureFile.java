package dev.unbunch.live;

import static java.util.Objects.requireNonNull;

import dev.unbunch.capture.Frame;
import dev.unbunch.capture.PcapngWriter;
import dev.unbunch.terminal.CommandException;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pcapng file, or ring of files, of a capture in progress. It is readable at any moment, by its owner only. */
public final class CaptureFile implements Closeable {
    /**
     * When to start the next file, and how many to keep. A value of 0 sets no limit.
     *
     * @param nanos the longest time that one file covers
     */
    public record Ring(long bytes, long nanos, int files) {
        public static final Ring NONE = new Ring(0, 0, 0);

        boolean rotates() {
            return bytes > 0 || nanos > 0;
        }
    }

    private final Path path;
    private final Ring ring;
    private final int linkType;
    private final String interfaceName;
    private final Deque<Path> written = new ArrayDeque<>();
    private final List<Path> overdue = new ArrayList<>();
    private final List<Path> withoutStates = new ArrayList<>();
    private final List<Path> earlier;
    private OutputStream out = OutputStream.nullOutputStream();
    private @Nullable PcapngWriter writer;
    private int number;
    private long bytes;
    private long firstTime;
    private long kernelDrops;
    private long interfaceDrops;
    private long kernelDropsBefore;
    private long interfaceDropsBefore;

    public CaptureFile(Path path, Ring ring, boolean force, int linkType, String interfaceName) throws IOException {
        this.path = path;
        this.ring = ring;
        this.linkType = linkType;
        this.interfaceName = interfaceName;
        earlier = earlierFiles(path, ring);
        if (earlier.isEmpty()) {
            begin();
        } else if (!force) {
            throw CommandException.usage(earlier.get(0) + " exists; choose another name, or replace it with --force");
        } else if (!Files.isWritable(
                Files.isSymbolicLink(path)
                        ? path
                        : requireNonNull(path.toAbsolutePath().getParent()))) {
            throw new AccessDeniedException(path.toString());
        }
    }

    /** Replaces the earlier files. That waits for the first frame or a good end, so a capture that fails before leaves them. */
    PcapngWriter begin() throws IOException {
        if (writer == null) {
            for (Path file : earlier) {
                // A link is written through, never removed: it may be /dev/stdout.
                if (!Files.isSymbolicLink(file)) {
                    Files.deleteIfExists(file);
                }
            }
            out = create();
            writer = start(out);
        }
        return writer;
    }

    /** What this capture would replace or be confused with. A device or a pipe is simply written to. */
    public static List<Path> earlierFiles(Path path, Ring ring) throws IOException {
        if (!ring.rotates()) {
            boolean holdsData = Files.isRegularFile(path) && (!Files.isSymbolicLink(path) || Files.size(path) > 0);
            return holdsData ? List.of(path) : List.of();
        }
        String pattern = Pattern.quote(stem(path)) + "_\\d{5,}" + Pattern.quote(extension(path));
        try (Stream<Path> siblings =
                Files.list(requireNonNull(path.toAbsolutePath().getParent()))) {
            return siblings.filter(file -> String.valueOf(file.getFileName()).matches(pattern))
                    .sorted()
                    .toList();
        }
    }

    private static String stem(Path path) {
        return String.valueOf(path.getFileName()).replaceFirst("\\.[^.]*$", "");
    }

    private static String extension(Path path) {
        return String.valueOf(path.getFileName()).substring(stem(path).length());
    }

    private OutputStream create() throws IOException {
        Path file = ring.rotates()
                ? path.resolveSibling(stem(path) + String.format(Locale.ROOT, "_%05d", ++number) + extension(path))
                : path;

        written.add(file);
        return new BufferedOutputStream(new WholeBlocks(file), 1 << 18);
    }

    private PcapngWriter start(OutputStream stream) throws IOException {
        PcapngWriter started = new PcapngWriter(stream, ByteOrder.LITTLE_ENDIAN);
        started.addInterface(linkType, interfaceName);
        stream.flush();
        return started;
    }

    boolean rotates() {
        return ring.rotates();
    }

    /** Writes a frame, in the next file if this one is full. That file starts with the connections' states, if they are to be had. */
    void write(Frame frame, Supplier<Optional<List<byte[]>>> states) throws IOException {
        boolean full =
                (ring.bytes > 0 && bytes >= ring.bytes) || (ring.nanos > 0 && frame.time() - firstTime >= ring.nanos);
        if (bytes > 0 && full) {
            out.close();
            out = create();
            writer = start(out);
            bytes = 0;
            kernelDropsBefore = kernelDrops;
            interfaceDropsBefore = interfaceDrops;
            Optional<List<byte[]>> carried = states.get();
            if (carried.isEmpty()) {
                withoutStates.add(written.getLast());
            }
            for (byte[] state : carried.orElse(List.of())) {
                writer.writeCarriedState(frame.time(), state);
            }
            while (ring.files > 0 && written.size() > ring.files) {
                withoutStates.remove(written.element());
                overdue.add(written.remove());
            }
            removeOverdue();
        }
        firstTime = bytes == 0 ? frame.time() : firstTime;
        bytes += frame.length() + 32L;
        begin().write(0, frame);
    }

    /** Windows does not remove a file that another program has open. The capture goes on, and tries again with each new file. */
    private void removeOverdue() {
        overdue.removeIf(file -> file.toFile().delete() || Files.notExists(file));
    }

    /** The oldest file that the ring has no room for and could not remove. */
    @Nullable
    Path oldestOverdue() {
        return overdue.isEmpty() ? null : overdue.get(0);
    }

    /** The ring's files that should have started with the states, and do not. */
    List<Path> withoutStates() {
        return List.copyOf(withoutStates);
    }

    /** Records the drops since the capture began. Each file gets its own share, so that a whole ring adds up. */
    void writeDrops(long time, long byKernel, long byInterface) throws IOException {
        kernelDrops = byKernel;
        interfaceDrops = byInterface;
        if (writer != null) {
            writer.writeDrops(0, time, byKernel - kernelDropsBefore, byInterface - interfaceDropsBefore);
        }
    }

    void flush() throws IOException {
        out.flush();
    }

    /** The file, or the first and last of the ring. */
    public String describe() {
        return written.size() == 1 ? written.element().toString() : written.getFirst() + " to " + written.getLast();
    }

    @Override
    public void close() throws IOException {
        removeOverdue();
        out.close();
    }
}
