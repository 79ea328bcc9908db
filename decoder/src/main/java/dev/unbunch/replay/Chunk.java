package dev.unbunch.replay;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;

/**
 * One chunk of a replay, as it is stored.
 *
 * @param offset where it starts in the file
 * @param metadata for a checkpoint, the index of the data chunk with which playback resumes
 */
public record Chunk(Kind kind, long offset, String metadata, Bits stored) {
    /** The types of chunk. */
    public enum Kind {
        HEADER,
        DATA,
        CHECKPOINT,
        EVENT,
        /** Erased, or of a type that is not known. */
        OTHER
    }

    static Chunk read(int type, long offset, Bits body, int fileVersion) {
        BitReader in = new BitReader(body);
        if (type == 1 && fileVersion >= 4) {
            in.bits("time range", 64);
            int size = in.int32("stored size");
            in.bits("expanded size", fileVersion >= 6 ? 32 : 0);
            return new Chunk(Kind.DATA, offset, "", in.bits("data", size * 8L));
        } else if (type == 2 || type == 3) {
            in.string("id");
            in.string("group");
            String metadata = in.string("metadata");
            in.bits("time range", 64);
            return new Chunk(
                    type == 2 ? Kind.CHECKPOINT : Kind.EVENT,
                    offset,
                    metadata,
                    in.bits("data", in.int32("stored size") * 8L));
        }
        return new Chunk(type == 0 ? Kind.HEADER : type == 1 ? Kind.DATA : Kind.OTHER, offset, "", body);
    }

    /** The content of a data chunk or a checkpoint, decrypted and expanded. */
    public Bits content(FileHeader file) throws ReplayException {
        byte[] bytes = file.encrypted() ? StoredPayload.decrypt(stored.toBytes(), file.key()) : stored.toBytes();
        return Bits.of(file.compressed() ? StoredPayload.expand(bytes) : bytes);
    }
}
