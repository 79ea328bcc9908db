package dev.unbunch.session;

import dev.unbunch.api.Internal;
import dev.unbunch.bits.Bits;
import dev.unbunch.capture.Frame;
import dev.unbunch.capture.FrameSource;
import dev.unbunch.connection.CarriedState;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.ip.FrameCounts;
import dev.unbunch.ip.FrameDecoder;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.obstacle.Sighting;
import dev.unbunch.route.Router;
import dev.unbunch.route.Workers;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes a whole capture: from frames to datagrams to the events of a {@link SessionListener}. */
public final class CaptureDecoder {
    private final FrameDecoder frames = new FrameDecoder();
    private final SessionDecoder session;
    private long startTime;
    private long lastFrameTime;

    public CaptureDecoder(ProfileChoice choice, SessionListener listener) {
        this(Decoding.of(choice), listener);
    }

    public CaptureDecoder(Decoding decoding, SessionListener listener) {
        session = new SessionDecoder(decoding, listener);
    }

    /** Decodes in batches, with a listener for each of the router's shards. {@code workers} run the shards. */
    @Internal
    public CaptureDecoder(Decoding decoding, IntFunction<SessionListener> listeners, Workers workers) {
        session = new SessionDecoder(new Router(decoding, listeners, workers));
        session.allowBatches();
    }

    /** The decoder of its datagrams. */
    public SessionDecoder session() {
        return session;
    }

    /** Reads the source to its end, and finishes. */
    public void decode(FrameSource source) throws IOException {
        for (Frame frame = source.next(); frame != null; frame = source.next()) {
            accept(frame);
        }
        finish();
    }

    public void accept(Frame frame) {
        if (frame.linkType() == Frame.CARRIED_STATE) {
            session.router.expect(Bits.ofBytes(frame.data(), frame.offset(), frame.length()));
            return;
        }
        if (frame.isPacket()) {
            startTime = frames.counts().packets() == 0 ? frame.time() : startTime;
            lastFrameTime = frame.time();
        }
        for (Datagram datagram = frames.decode(frame); datagram != null; datagram = frames.next(frame)) {
            session.accept(datagram);
        }
    }

    /** Tells a live decoder the time, so that it decides on quiet flows and ends idle connections with no traffic. */
    public void advanceTo(long time) {
        session.router.advanceTo(time);
    }

    /** The state of each open connection, for {@link dev.unbunch.capture.PcapngWriter#writeCarriedState}. */
    public List<byte[]> carriedStates() {
        return session.router.carriedStates().stream()
                .map(CarriedState::toBytes)
                .toList();
    }

    /**
     * One of the {@link #carriedStates} with other addresses and texts; null if it cannot be read.
     *
     * @param path changes the map's path and each object's name
     */
    public static byte @Nullable [] rewriteState(
            Bits state, UnaryOperator<Endpoint> address, UnaryOperator<String> player, UnaryOperator<String> path) {
        return CarriedState.read(state)
                .map(old -> old.rewritten(address, player, path).toBytes())
                .orElse(null);
    }

    public void finish() {
        frames.finish();
        session.finish();
    }

    /** The time of the first packet, of any protocol, in nanoseconds since the Unix epoch. */
    public long startTime() {
        return startTime;
    }

    /** The time of the last packet, with the steps of the capture's clock undone. */
    public long endTime() {
        return Math.max(session.router.endTime(), lastFrameEnd());
    }

    /** A time of the capture's clock, with the steps undone that have been found so far. */
    @Internal
    public long corrected(long time) {
        return session.router.corrected(time);
    }

    /** A connection has had its say on its own last packet, whose time may be the wrong one. */
    private long lastFrameEnd() {
        return session.router.lastRouted() == frames.counts().frames() ? 0 : corrected(lastFrameTime);
    }

    /** How many datagrams were left out because a tap had seen them before. It is asked after {@link #finish}. */
    @Internal
    public long tapDuplicates() {
        return frames.counts().tapDuplicates() + session.router.tapCopies();
    }

    /** The transports that a game's traffic may be inside. They are complete only if no connection was found. */
    @Internal
    public List<Sighting> sightings() {
        return Stream.concat(session.router.sightings().stream(), frames.counts().webSockets().stream())
                .toList();
    }

    public FrameCounts frameCounts() {
        return frames.counts();
    }

    /** How many connections were ended early because too many were open. */
    public long evictedConnections() {
        return session.evictedConnections();
    }
}
