package dev.unbunch.source;

import dev.unbunch.capture.Frame;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The ids under which an export may hold one session. They are the same for the same files, in whatever folder.
 *
 * @param plain the file's name and a hash of its size and first packet
 * @param redacted the same without the packet's bytes, whose hash would confirm a guessed address or ticket
 * @param copy null unless the session is read from a redacted copy. Then it is the plain id of that copy, under which
 *     release 0.1.0 exported it.
 */
public record SessionIds(
        String plain, String redacted, @Nullable String copy) {
    private static final String REDACTED = "-redacted";

    /** Whether an id is that of a redacted session. */
    public static boolean namesRedacted(String id) {
        return id.endsWith(REDACTED);
    }

    static SessionIds of(String fileName, long size, @Nullable Frame first) {
        String stem = fileName.replaceFirst("(?i)(\\.(pcapng|pcap|cap|replay|vrf))?(\\.(gz|zst|zstd|lz4))?$", "")
                .replaceAll("[^A-Za-z0-9_-]+", "_");
        String prefix = stem.substring(0, Math.min(stem.length(), 64)) + "-";
        CRC32 hash = new CRC32();
        if (first != null) {
            hash.update(ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(first.time())
                    .putLong(size)
                    .array());
        }
        String redacted = prefix + HexFormat.of().toHexDigits((int) hash.getValue()) + REDACTED;
        if (first != null) {
            hash.update(first.data(), first.offset(), first.length());
        }
        return new SessionIds(prefix + HexFormat.of().toHexDigits((int) hash.getValue()), redacted, null);
    }

    SessionIds ofRedactedCopy(SessionIds ofCopy) {
        return new SessionIds(plain, redacted, ofCopy.plain);
    }

    public boolean isRedacted() {
        return copy != null;
    }

    /** The id of the session as it is being read. */
    public String own() {
        return copy == null ? plain : redacted;
    }

    public List<String> all() {
        return copy == null ? List.of(plain, redacted) : List.of(plain, redacted, copy);
    }
}
