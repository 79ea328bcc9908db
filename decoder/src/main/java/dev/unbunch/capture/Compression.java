package dev.unbunch.capture;

import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The ways in which Wireshark compresses a capture. Java undoes gzip; the others need a library of the caller's. */
public enum Compression {
    GZIP,
    ZSTD,
    LZ4;

    /** Undoes one kind of compression, through every frame or member of the stream. */
    public interface Decompressor {
        InputStream open(InputStream compressed) throws IOException;
    }

    static @Nullable Compression of(byte[] start) {
        int magic = 0;
        for (int i = 0; i < Math.min(start.length, Integer.BYTES); i++) {
            magic |= (start[i] & 0xFF) << (8 * i);
        }
        if ((magic & 0xFFFF) == 0x8B1F) {
            return GZIP;
        }
        // The second is a frame to be skipped, with which pzstd starts.
        if (magic == 0xFD2FB528 || (magic & ~15) == 0x184D2A50) {
            return ZSTD;
        }
        return magic == 0x184D2204 ? LZ4 : null;
    }

    /** Also the name of the program that undoes it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
