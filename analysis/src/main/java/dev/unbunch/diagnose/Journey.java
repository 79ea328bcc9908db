package dev.unbunch.diagnose;

import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.session.Login;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One move of a player: to another server, map, connection or address.
 *
 * @param time when the new connection or address began, in nanoseconds since the Unix epoch
 * @param gap seconds without an actor update; null if the new connection never got one
 * @param oldEnd null for a change of address
 */
public record Journey(
        Kind kind,
        int connection,
        int fromConnection,
        long packetNumber,
        long time,
        @Nullable String player,
        @Nullable String playerId,
        Endpoint fromServer,
        Endpoint toServer,
        Endpoint fromClient,
        Endpoint toClient,
        @Nullable Double gap,
        @Nullable OldEnd oldEnd) {
    /** What changed. */
    public enum Kind {
        HANDOFF,
        TRAVEL,
        RECONNECT,
        ADDRESS_CHANGE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** How the connection that was left ended. */
    public enum OldEnd {
        CLOSED_BY_SERVER("connection was closed by the server"),
        CLOSED_BY_CLIENT("connection was closed by the client"),
        SILENT("server went silent");

        private final String description;

        OldEnd(String description) {
            this.description = description;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** Connections of one id that overlap for longer are two clients, not one that moves. */
    private static final long MAX_OVERLAP = 10_000_000_000L;

    private static final double NOTICEABLE_GAP = 2;

    /** Follows each player by id, or by name where there is none, through connections in order of their start. */
    static List<Journey> follow(List<EndedConnection> connections, Function<EndedConnection, Reporter> reporters) {
        List<Journey> journeys = new ArrayList<>();
        Map<String, EndedConnection> latest = new HashMap<>();
        for (EndedConnection connection : connections) {
            Login login = connection.login();
            int id = connection.id();
            String key = login.playerId() != null
                    ? "id " + login.playerId()
                    : login.player() != null ? "name " + login.player() : null;
            EndedConnection before =
                    key == null || login.result() == Login.Outcome.BEACON ? null : latest.put(key, connection);
            if (before != null
                    && before.lastUpdate() - connection.start() < MAX_OVERLAP
                    && before.lastUpdate() < connection.end()
                    && (before.end() <= connection.start()
                            || !before.server().equals(connection.server())
                            || before.lastUpdate() <= connection.firstUpdate())) {
                journeys.add(between(before, connection, reporters.apply(connection)));
            }
            for (EndedConnection.Move move : connection.moves()) {
                journeys.add(new Journey(
                        Kind.ADDRESS_CHANGE,
                        id,
                        id,
                        move.arrival().packets.get(0),
                        move.arrival().time,
                        login.player(),
                        login.playerId(),
                        connection.server(),
                        connection.server(),
                        move.from(),
                        move.to(),
                        move.gap() / 1e9,
                        null));
            }
        }
        return journeys;
    }

    private static Journey between(EndedConnection before, EndedConnection connection, Reporter reporter) {
        Kind kind = !before.server().equals(connection.server())
                ? Kind.HANDOFF
                : before.login().map() == null
                                || Objects.equals(
                                        before.login().map(), connection.login().map())
                                || connection.login().map() == null
                        ? Kind.RECONNECT
                        : Kind.TRAVEL;
        Double gap = connection.firstUpdate() == 0 || before.lastUpdate() == 0
                ? null
                : Math.max(0, connection.firstUpdate() - before.lastUpdate()) / 1e9;
        Direction closer = before.closedBy();
        // A client that gives up on a dead server closes too, but that server has gone silent.
        boolean silent = closer == null
                || (!closer.fromServer()
                        && before.lastFromServer() != null
                        && before.close() != null
                        && before.close().time - before.lastFromServer().time > 1_000_000_000L);
        OldEnd oldEnd = silent || closer == null
                ? OldEnd.SILENT
                : closer.fromServer() ? OldEnd.CLOSED_BY_SERVER : OldEnd.CLOSED_BY_CLIENT;
        if (kind == Kind.HANDOFF) {
            Evidence evidence = Evidence.of(connection.first().packets.get(0), connection.start());
            Stream.ofNullable(before.lastFromServer()).forEach(last -> evidence.add(last.packets.get(0), last.time));
            reporter.report(
                    Code.HANDOFF,
                    silent || gap == null || gap > NOTICEABLE_GAP ? Severity.WARNING : Severity.INFO,
                    evidence,
                    "moved from " + before.server() + " to " + connection.server()
                            + (gap == null
                                    ? " and got no update there"
                                    : " with " + Units.duration(gap) + " without updates")
                            + "; the old "
                            + oldEnd.description);
        }
        return new Journey(
                kind,
                connection.id(),
                before.id(),
                connection.first().packets.get(0),
                connection.start(),
                connection.login().player(),
                connection.login().playerId(),
                before.server(),
                connection.server(),
                before.client(),
                connection.client(),
                gap,
                oldEnd);
    }
}
