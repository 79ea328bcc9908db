package dev.unbunch.source;

import dev.unbunch.ip.FrameCounts;
import dev.unbunch.merge.Analysis;
import dev.unbunch.obstacle.Sighting;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.SessionListener;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A capture or a recording, open and ready to be decoded once. */
public sealed interface OpenSession extends AutoCloseable permits OpenCapture, OpenReplay {
    /**
     * What decoding found beside the events.
     *
     * @param packets how many packets have a number
     * @param totals counts that only this kind of session has, by their key in JSON
     * @param frames null for a recording
     * @param sightings other transports, which matter only if there is no connection
     */
    record Outcome(
            long endTime,
            long packets,
            Map<String, Long> totals,
            Map<String, Long> totalsInWindow,
            List<String> warnings,
            @Nullable FrameCounts frames,
            long evictedConnections,
            List<Sighting> sightings) {}

    SessionInfo info();

    /** Decodes the whole session, on the threads that it was opened with. */
    Outcome decode(Decoding decoding, Analysis analysis);

    /** Decodes on the calling thread, for a listener that follows all connections together, for as long as {@code more} holds. It is asked after each frame of a capture or chunk of a recording. */
    Outcome decodeWhile(Decoding decoding, SessionListener listener, BooleanSupplier more);

    @Override
    void close();
}
