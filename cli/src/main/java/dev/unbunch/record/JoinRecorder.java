package dev.unbunch.record;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.NetObject;
import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.demo.ConnectionRecorder;
import dev.unbunch.demo.DeliveredStream;
import dev.unbunch.driver.ClientDriver;
import dev.unbunch.driver.ClientLogin;
import dev.unbunch.driver.ConnectionListener;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.Outlet;
import dev.unbunch.driver.UdpSocket;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.live.WallClock;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Records a live server by joining it as a client. It observes its own datagrams, as a capture would hold them. */
public final class JoinRecorder implements SessionListener, DeliveredStream.Receiver {
    /** What to check when a server finishes the handshake and then understands nothing. */
    public static final String SILENT_SERVER = "if the server encrypts, give its --keys and its --cipher";

    private static final long TICK = DriverSettings.SECOND / 60;
    private static final long JOIN_PATIENCE = 10 * DriverSettings.SECOND;
    private static final long FLUSH_INTERVAL = DriverSettings.SECOND / 2;
    private static final int MAX_BEFORE_FIRST_ACTOR = 10_000;

    private final UdpSocket socket;
    private final Endpoint server;
    private final Path path;
    private final Function<Connection, Schema> schemas;
    private final RecordingStyle style;
    private final Console console;
    private final ClientDriver driver;
    private final SessionDecoder observer;
    private final DeliveredStream stream = new DeliveredStream(this);

    /** The login, held until the first actor shows that there is something to record. */
    private final List<Consumer<ConnectionRecorder>> early = new ArrayList<>();

    private @Nullable RecordingFile file;
    private @Nullable ConnectionRecorder recorder;
    private long datagrams;
    private long actors;

    public JoinRecorder(
            UdpSocket socket,
            Endpoint server,
            DriverSettings settings,
            Decoding decoding,
            ClientLogin login,
            Path path,
            RecordingStyle style,
            Console console) {
        this.socket = socket;
        this.server = server;
        this.path = path;
        schemas = decoding.schemas();
        this.style = style;
        this.console = console;
        observer = new SessionDecoder(
                new Decoding(new ProfileChoice.Fixed(settings.profile()), connection -> Schema.EMPTY, decoding.keys()),
                andThen(stream));
        Outlet observed = (to, payload) -> {
            socket.send(to, payload);
            observe(socket.local(), to, payload);
        };
        driver = new ClientDriver(settings, server, login, new ConnectionListener() {}, observed, new SecureRandom());
        driver.adoptChecksum();
    }

    private void observe(Endpoint from, Endpoint to, Bits payload) {
        observer.accept(new Datagram(++datagrams, WallClock.now(), from, to, payload));
    }

    /** Records until the server closes, {@code duration} after the first actor, or {@code stop}. */
    public void run(long duration, BooleanSupplier stop) throws IOException {
        long started = WallClock.now();
        long deadline = Long.MAX_VALUE;
        long flushed = started;
        ServerPulse pulse = new ServerPulse(started);
        try {
            for (long now = started; !driver.isFinished(); now = WallClock.now()) {
                deadline = recorder == null ? deadline : Math.min(deadline, now + duration);
                boolean hopeless =
                        recorder == null && now - started > Math.min(JOIN_PATIENCE, duration + DriverSettings.SECOND);
                boolean leave = stop.getAsBoolean() || now >= deadline;
                socket.drain((from, payload) -> {
                    if (from.equals(server)) {
                        pulse.heard(WallClock.now());
                        observe(from, socket.local(), payload);
                        driver.receive(from, payload);
                    }
                });
                driver.tick(now, () -> {
                    if ((leave || hopeless) && driver.closeReason() == null) {
                        driver.close(leave ? pulse.leave(WallClock.now()) : "ConnectionTimeout");
                    }
                });
                if (recorder != null && now - flushed >= FLUSH_INTERVAL) {
                    flushed = now;
                    stream.advanceTo(now);
                    recorder.flush();
                    console.status(Units.duration((now - started) / 1e9) + ", " + Units.count(actors, "actor")
                            + " opened; Ctrl-C stops");
                }
                WallClock.pauseUntil(now + TICK);
            }
            observer.finish();
            if (recorder == null) {
                throw CommandException.failure(server + " gave nothing to record: " + whyNotJoined());
            }
            recorder.finish();
            String recorded = "Recorded " + Units.count(actors, "actor") + " in " + path;
            String silence = pulse.silence(WallClock.now());
            if (silence == null) {
                console.note(recorded + "; the connection ended with " + driver.closeReason());
            } else {
                console.note(recorded);
                console.warn(silence);
            }
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } finally {
            if (file != null) {
                file.close();
            }
        }
    }

    private String whyNotJoined() {
        return driver.connection() == null
                ? "it did not answer the handshake (" + driver.closeReason()
                        + "); check the address, and its version with --engine"
                : "the connection ended before the first actor (" + driver.closeReason() + ")"
                        + ("ConnectionTimeout".equals(driver.closeReason()) ? "; " + SILENT_SERVER : "");
    }

    @Override
    public void connectionStarted(Connection connection) {
        // An earlier one only learned the server's checksum.
        early.clear();
    }

    @Override
    public void actorOpened(Connection connection, Actor actor) {
        actors++;
        if (recorder == null) {
            try {
                file = new RecordingFile(path);
                // What a live server will send cannot be checked ahead, so only the practice game is sure to be named
                // whole.
                Schema schema = schemas.apply(connection);
                recorder =
                        style.start(file, connection, schema, !style.wireForm() && schema.equals(ArenaClasses.SCHEMA));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            for (Consumer<ConnectionRecorder> event : early) {
                event.accept(recorder);
            }
            console.note("Joined " + server + " on " + connection.login().map() + ", and recording to " + path);
        }
    }

    @Override
    public void exported(long time, NetObject object) {
        pass(target -> target.exported(time, object));
    }

    @Override
    public void bunch(long time, Direction direction, Bunch bunch) {
        pass(target -> target.bunch(time, direction, bunch));
    }

    private void pass(Consumer<ConnectionRecorder> event) {
        if (recorder != null) {
            event.accept(recorder);
        } else if (early.size() < MAX_BEFORE_FIRST_ACTOR) {
            early.add(event);
        }
    }
}
