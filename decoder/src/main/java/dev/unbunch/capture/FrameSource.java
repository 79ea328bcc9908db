package dev.unbunch.capture;

import dev.unbunch.api.Internal;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Anything that yields link-layer frames in order. */
public interface FrameSource extends Closeable {
    /** The next frame, or null at the end. Damage ends a source early with a warning; it does not throw. */
    @Nullable
    Frame next() throws IOException;

    /** What went wrong while reading, each a sentence that names the file and the place. */
    List<String> warnings();

    /** How many packets the capturing program says the kernel or the interface dropped. */
    long reportedDrops();

    /** The program that took the capture. It is asked once the first frame has been read. */
    @Internal
    default CaptureTool tool() {
        return CaptureTool.OTHER;
    }
}
