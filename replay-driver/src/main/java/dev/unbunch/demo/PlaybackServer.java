package dev.unbunch.demo;

import static java.util.Objects.requireNonNull;

import dev.unbunch.control.LoginUrl;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.GameMode;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.ReplayDecoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Plays a recording to each client that joins, as its server, on a clock that starts at that client's Join. */
public final class PlaybackServer implements GameMode {
    /** The part of the recording to play, in seconds, and how fast. An infinite speed is as fast as the client takes it. */
    public record Span(double from, double until, double speed) {}

    /** How long a client stays connected after the last frame, so that its answers to it arrive. */
    private static final long PARTING = DriverSettings.SECOND;

    private final Playback.Source source;
    private final DemoHeader header;
    private final Schema schema;
    private final Span span;
    private final Consumer<String> log;
    private final Map<NetConnection, Showing> showings = new LinkedHashMap<>();
    private int ended;

    public PlaybackServer(Playback.Source source, DemoHeader header, Schema schema, Span span, Consumer<String> log) {
        this.schema = schema;
        this.source = source;
        this.header = header;
        this.span = span;
        this.log = log;
    }

    @Override
    public String map() {
        return header.map();
    }

    @Override
    public String classPath() {
        return requireNonNull(header.provenance()).gameMode();
    }

    @Override
    public @Nullable String preLogin(LoginUrl url) {
        return null;
    }

    @Override
    public void join(NetConnection connection, LoginUrl url) {
        log.accept(Objects.toString(url.option("Name"), "A client") + " joined from " + connection.peer());
        try {
            showings.put(connection, new Showing(connection));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void closed(NetConnection connection) {
        Showing showing = showings.remove(connection);
        if (showing != null) {
            ended++;
            log.accept(connection.peer() + " left: " + connection.closeReason());
            try {
                showing.playback.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Whether a client has come, and all have gone. */
    public boolean isDone() {
        return ended > 0 && showings.isEmpty();
    }

    public void tick(long now) {
        try {
            for (Showing showing : List.copyOf(showings.values())) {
                showing.tick(now);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One client's run through the recording. */
    private final class Showing {
        private final NetConnection client;
        private final Playback playback;
        private final Forwarder forwarder;
        private double origin = Double.NaN;
        private long joined;
        private long partsAt = Long.MAX_VALUE;

        Showing(NetConnection client) throws IOException {
            this.client = client;
            forwarder = new Forwarder(client, schema);
            playback = new Playback(
                    source, reader -> new ReplayDecoder(reader, Decoding.of(new ProfileChoice.Infer()), forwarder));
            if (span.from > 0) {
                playback.rewindTo(span.from);
            }
        }

        void tick(long now) throws IOException {
            if (Double.isNaN(origin)) {
                // The recorded login is not waited out.
                while (!forwarder.hasSent() && hasMore()) {
                    playback.step();
                }
                origin = Math.max(span.from, playback.position());
                joined = now;
            }
            double due = origin + Math.max(1, now - joined) / 1e9 * span.speed;
            while (client.isOpen() && hasMore() && playback.nextTime() <= due && forwarder.hasRoom()) {
                playback.step();
            }
            if (client.isOpen() && !hasMore() && forwarder.isDelivered()) {
                partsAt = Math.min(partsAt, now + PARTING);
            }
            if (now >= partsAt) {
                client.close("HostClosedConnection");
            }
        }

        private boolean hasMore() throws IOException {
            return Double.isFinite(playback.nextTime()) && playback.nextTime() <= span.until;
        }
    }
}
