package dev.unbunch.source;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.unbunch.capture.CaptureReader;
import dev.unbunch.capture.Compression;
import dev.unbunch.files.ZstdLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;

/** Opens captures with the decompressors that the decoder library leaves to its caller. */
public final class Decompressors {
    private static final Map<Compression, Compression.Decompressor> ALL =
            Map.of(Compression.ZSTD, in -> Zstd.open(in), Compression.LZ4, in -> Lz4.open(in));

    private Decompressors() {}

    /** As {@link CaptureReader#open(InputStream, String)}. */
    public static CaptureReader open(InputStream stream, String name) throws IOException {
        return CaptureReader.open(stream, name, ALL);
    }

    // Each library is behind a class of its own, so that its jar is opened only for a file that needs it.
    private static final class Zstd {
        static InputStream open(InputStream in) throws IOException {
            ZstdLibrary.load();
            return new ZstdInputStreamNoFinalizer(in);
        }
    }

    private static final class Lz4 {
        static InputStream open(InputStream in) throws IOException {
            return new FramedLZ4CompressorInputStream(in, /* decompressConcatenated= */ true);
        }
    }
}
