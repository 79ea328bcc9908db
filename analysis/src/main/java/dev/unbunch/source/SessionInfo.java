package dev.unbunch.source;

import dev.unbunch.capture.CaptureTool;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What identifies a session.
 *
 * @param startTime the time of its first packet, in nanoseconds since the Unix epoch
 * @param recording null for a capture
 */
public record SessionInfo(
        SessionIds ids,
        List<String> files,
        long startTime,
        @Nullable Recording recording,
        TimeWindow window,
        CaptureTool tool) {
    public SessionInfo(SessionIds ids, List<String> files, long startTime, @Nullable Recording recording) {
        this(ids, files, startTime, recording, TimeWindow.WHOLE, CaptureTool.OTHER);
    }
    /** The {@code session} column; safe in a file name. */
    public String id() {
        return ids.own();
    }

    public Instant start() {
        return Instant.ofEpochSecond(0, startTime);
    }

    /** Seconds from the session's start. */
    public double seconds(long time) {
        return (time - startTime) / 1e9;
    }
}
