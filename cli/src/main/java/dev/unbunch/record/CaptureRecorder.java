package dev.unbunch.record;

import static java.util.Objects.requireNonNull;

import dev.unbunch.demo.ConnectionRecorder;
import dev.unbunch.demo.DeliveredStream;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.PerConnection;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.OpenSession;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryCollector;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Records the connections of a capture. It reads the capture twice, since a recording's header holds the profile, and
 * that is certain only at the connection's end.
 */
public final class CaptureRecorder {
    private final CaptureFiles files;
    private final Decoding decoding;
    private final Console console;
    private final Summary summary;
    private final NavigableMap<Integer, Connection> connections = new TreeMap<>();

    /** {@code files} must be {@linkplain CaptureFiles#repeatable repeatable}. */
    public CaptureRecorder(CaptureFiles files, Decoding decoding, Console console) {
        this.files = files;
        this.decoding = decoding;
        this.console = console;
        try (OpenSession session = files.open(console)) {
            if (session.info().recording() != null) {
                throw CommandException.usage(session.info().files().get(0) + " is a recording already");
            }
            summary = new SummaryCollector(session, decoding).collect((followed, merge) -> new SessionListener() {
                @Override
                public void connectionEnded(Connection connection) {
                    merge.execute(() -> connections.put(connection.id(), connection));
                }
            });
        }
    }

    public List<String> warnings() {
        return summary.warnings();
    }

    /** The connection of that number, or with null all that have something to record. It fails if there is none. */
    public List<Connection> choose(@Nullable Integer id) {
        if (id != null && !connections.containsKey(id)) {
            throw CommandException.usage("there is no connection " + id + "; summary --all lists them");
        }
        List<Connection> wanted = connections.values().stream()
                .filter(connection -> id == null || connection.id() == id)
                .toList();
        List<Connection> chosen = wanted.stream()
                .filter(connection -> obstacle(connection) == null)
                .toList();
        if (chosen.isEmpty()) {
            throw CommandException.failure(
                    summary.sessions().get(0).files().get(0) + ": there is nothing to record or play: "
                            + (wanted.isEmpty() ? "it holds no Unreal traffic" : obstacle(wanted.get(0))));
        }
        wanted.stream()
                .map(CaptureRecorder::obstacle)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(why -> console.warn(
                        "skipped " + Units.count(wanted.size() - chosen.size(), "connection") + ": " + why));
        return chosen;
    }

    private static @Nullable String obstacle(Connection connection) {
        if (connection.total(Counter.IRIS_BUNCHES) > 0) {
            return "connection " + connection.id() + " replicates with Iris, and a recording holds only actor channels";
        }
        Counts fromServer = connection.counts(Direction.SERVER_TO_CLIENT);
        if (fromServer.get(Counter.ACTOR_OPENS) + fromServer.get(Counter.UNKNOWN_ACTORS) > 0) {
            return null;
        }
        return "connection " + connection.id()
                + (connection.total(Counter.ENCRYPTED_PACKETS) > 0
                        ? " is encrypted or compressed"
                        : connection.login().usesIris() ? " replicates with Iris" : " was sent no actor");
    }

    public boolean isNamed(Connection connection, RecordingStyle style) {
        return style.names(connection, decoding.schemas().apply(connection));
    }

    /** Writes each connection to its file. Returns how many unreliable bunches the clients did not get. */
    public long write(Map<Integer, Path> targets, RecordingStyle style) throws IOException {
        List<RecordingFile> open = new ArrayList<>();
        AtomicLong refused = new AtomicLong();
        try (OpenSession session = files.open(console)) {
            session.decodeWhile(
                    decoding,
                    new PerConnection(connection -> {
                        Path target = targets.get(connection.id());
                        if (target == null) {
                            return SessionListener.NONE;
                        }
                        try {
                            RecordingFile file = new RecordingFile(target);
                            open.add(file);
                            Connection whole = requireNonNull(connections.get(connection.id()));
                            return record(
                                    file,
                                    style.start(file, whole, decoding.schemas().apply(whole), isNamed(whole, style)),
                                    refused);
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    }),
                    () -> true);
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } finally {
            for (RecordingFile file : open) {
                file.close();
            }
        }
        return refused.get();
    }

    private static SessionListener record(RecordingFile file, ConnectionRecorder recorder, AtomicLong refused) {
        DeliveredStream stream = new DeliveredStream(recorder);
        return stream.andThen(new SessionListener() {
            @Override
            public void connectionEnded(Connection connection) {
                refused.addAndGet(stream.refused());
                try (file) {
                    recorder.finish();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });
    }
}
