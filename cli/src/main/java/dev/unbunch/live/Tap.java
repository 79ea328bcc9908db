package dev.unbunch.live;

import dev.unbunch.capture.Frame;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A live source of frames. */
public interface Tap extends Closeable {
    /** What was dropped before it could be captured, since the start. */
    record Drops(long byKernel, long byInterface) {}

    int linkType();

    /** The interface's name in the file. */
    String name();

    /** Delivers frames until about that time. They may come on another thread, and also between two calls. Each lasts only for its call. */
    void run(Consumer<Frame> frames, long until) throws IOException;

    /** Delivers what is still on its way, and then no more. */
    void stop();

    /** Null if the source cannot drop anything that it passes on. */
    @Nullable
    Drops drops();
}
