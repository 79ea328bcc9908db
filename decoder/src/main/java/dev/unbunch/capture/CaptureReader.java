package dev.unbunch.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Reads one capture from a stream. The format is told by content, and gzip is undone on the way. */
public abstract sealed class CaptureReader implements FrameSource permits PcapReader, PcapngReader {
    static final long NANOS_PER_SECOND = 1_000_000_000L;

    final ByteWindow window;
    final String name;
    private final List<String> warnings = new ArrayList<>();
    private long records;
    private boolean ended;

    CaptureReader(ByteWindow window, String name) {
        this.window = window;
        this.name = name;
    }

    public static CaptureReader open(Path file) throws IOException {
        return open(Files.newInputStream(file), file.toString());
    }

    /**
     * Takes over a stream, and closes it if it holds no capture.
     *
     * @param name what messages call it
     * @throws NotACaptureException if it is neither pcap nor pcapng
     */
    public static CaptureReader open(InputStream stream, String name) throws IOException {
        try {
            ByteWindow window = new ByteWindow(gunzipped(stream, name));
            if (window.fill(Integer.BYTES)) {
                if (window.i32(0) == PcapngFormat.SECTION_HEADER) {
                    return new PcapngReader(window, name);
                }
                if (PcapReader.recognises(window.i32(0))) {
                    return new PcapReader(window, name);
                }
            }
            throw new NotACaptureException(name, describe(window));
        } catch (IOException e) {
            stream.close();
            throw e;
        }
    }

    private static InputStream gunzipped(InputStream stream, String name) throws IOException {
        PushbackInputStream in = new PushbackInputStream(stream, 2) {
            // GZIPInputStream looks for a further member only if this is positive, which on a pipe it often is not.
            @Override
            public int available() {
                return 1;
            }
        };
        byte[] start = in.readNBytes(2);
        in.unread(start);
        try {
            return Arrays.equals(start, new byte[] {0x1F, (byte) 0x8B}) ? new GZIPInputStream(in, 64 << 10) : in;
        } catch (EOFException | ZipException e) {
            throw new NotACaptureException(name, "its gzip header is cut off or damaged");
        }
    }

    private static String describe(ByteWindow window) {
        if (window.available() == 0) {
            return window.streamFault() != null
                    ? window.streamFault()
                    : "the file is empty; give a pcap or pcapng capture";
        }
        String start = new String(window.copy(0, Math.min(window.available(), 256)), ISO_8859_1);
        String unpack = "; unpack it first, or pipe it in and name the file -";
        if (start.startsWith("PK\3\4")) {
            return "this is a zip archive" + unpack;
        } else if (start.startsWith("(\u00B5/\u00FD") || start.startsWith("\u00FD7zXZ") || start.startsWith("BZh")) {
            return "it is compressed with something other than gzip" + unpack;
        } else if (start.startsWith("\u007F\u00E2\u00A2\u001C") || start.startsWith("\u00DD\u00EF\u00F4C")) {
            return "a replay is read alone and not gzipped; unpack it, or give several with --each";
        } else if (start.startsWith("PAR1")) {
            return "this is one Parquet file; name the whole exported folder instead";
        } else if (start.chars().allMatch(c -> c >= ' ' || c == '\n' || c == '\r' || c == '\t')) {
            return "this is text, not a capture; save one with tcpdump -w or Wireshark";
        }
        return "not a pcap or pcapng capture (it starts with "
                + HexFormat.ofDelimiter(" ").formatHex(window.copy(0, Math.min(4, window.available()))) + ")";
    }

    @Override
    public final @Nullable Frame next() throws IOException {
        Frame frame = ended ? null : readFrame();
        if (frame == null) {
            ended = true;
        } else if (frame.isPacket()) {
            records++;
        }
        return frame;
    }

    abstract @Nullable Frame readFrame() throws IOException;

    /** Brings a record's first {@code count} bytes into view, and warns if the file ends inside them. */
    final boolean need(int count) throws IOException {
        if (window.fill(count)) {
            return true;
        }
        long end = window.position() + window.available();
        if (window.streamFault() != null) {
            stop(window.streamFault() + " after " + end + " bytes");
        } else if (window.available() > 0) {
            stop("the file is cut off: it ends at byte " + end + ", inside the record that starts at byte "
                    + window.position());
        }
        return false;
    }

    /** Gives up at a record whose length cannot be trusted, since nothing says where the next one starts. */
    final void damaged(String cause) {
        stop("the record at byte " + window.position() + " is damaged: " + cause);
    }

    private void stop(String cause) {
        warn(cause + "; the " + records + " whole packets before it were read");
    }

    final void warn(String warning) {
        warnings.add(name + ": " + warning);
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public final void close() throws IOException {
        window.close();
    }
}
