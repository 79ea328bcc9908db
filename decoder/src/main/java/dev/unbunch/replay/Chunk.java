package dev.unbunch.replay;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import java.util.List;

/**
 * One chunk of a replay, as it is stored.
 *
 * @param offset where it starts in the file
 * @param group what kind of event it is, in the game's own words
 * @param startMillis from the start of the recording
 * @param metadata for a checkpoint, the index of the data chunk with which playback resumes
 */
public record Chunk(Kind kind, long offset, String group, int startMillis, String metadata, Bits stored) {
    /** The types of chunk. */
    public enum Kind {
        HEADER,
        DATA,
        CHECKPOINT,
        EVENT,
        /** Erased, or of a type that is not known. */
        OTHER
    }

    /** A chunk's type and size. */
    static final int HEAD_BYTES = 8;

    static boolean isHeader(byte[] head) {
        return Bits.of(head).peek(0, 32) == 0;
    }

    static Chunk read(int type, long offset, Bits body, int fileVersion) {
        BitReader in = new BitReader(body);
        if (type == 1 && fileVersion >= 4) {
            int start = in.int32("start");
            in.int32("end");
            int size = in.int32("stored size");
            in.bits("expanded size", fileVersion >= 6 ? 32 : 0);
            return new Chunk(Kind.DATA, offset, "", start, "", in.bits("data", size * 8L));
        } else if (type == 2 || type == 3) {
            in.string("id");
            String group = in.string("group");
            String metadata = in.string("metadata");
            int start = in.int32("start");
            in.int32("end");
            return new Chunk(
                    type == 2 ? Kind.CHECKPOINT : Kind.EVENT,
                    offset,
                    group,
                    start,
                    metadata,
                    in.bits("data", in.int32("stored size") * 8L));
        }
        return new Chunk(type == 0 ? Kind.HEADER : type == 1 ? Kind.DATA : Kind.OTHER, offset, "", 0, "", body);
    }

    void write(BitWriter out, String id, int endMillis, int fileVersion) {
        BitWriter head = new BitWriter();
        if (kind == Kind.CHECKPOINT || kind == Kind.EVENT) {
            head.string(id).string(group).string(metadata);
        }
        if (kind != Kind.HEADER) {
            head.int32(startMillis).int32(endMillis).int32(stored.byteLength());
        }
        if (kind == Kind.DATA && fileVersion >= 6) {
            head.int32(stored.byteLength());
        }
        out.bits(frame(head, stored));
    }

    /** This chunk as it is stored, with other content that is stored plainly. It was read from {@code body}. */
    Bits withPlainContent(Bits body, Bits content, int fileVersion) {
        int sizes = kind == Kind.DATA ? (fileVersion >= 6 ? 2 : fileVersion >= 4 ? 1 : 0) : kind == Kind.HEADER ? 0 : 1;
        BitWriter head = new BitWriter().bits(body.slice(0, stored.offsetIn(body) - sizes * Integer.SIZE));
        for (int i = 0; i < sizes; i++) {
            head.int32(content.byteLength());
        }
        return frame(head, content);
    }

    private Bits frame(BitWriter head, Bits content) {
        int type = List.of(Kind.HEADER, Kind.DATA, Kind.CHECKPOINT, Kind.EVENT).indexOf(kind);
        return new BitWriter()
                .int32(type)
                .int32(head.length() / 8 + content.byteLength())
                .bits(head.toBits())
                .bits(content)
                .toBits();
    }

    /** The content of a data chunk or a checkpoint, decrypted and expanded. */
    public Bits content(FileHeader file) throws ReplayException {
        if (file.lacksKey()) {
            throw new ReplayException("it is encrypted, and the file holds no key");
        }
        byte[] bytes = file.encrypted() ? StoredPayload.decrypt(stored.toBytes(), file.key()) : stored.toBytes();
        return Bits.of(file.compressed() ? StoredPayload.expand(bytes) : bytes);
    }
}
