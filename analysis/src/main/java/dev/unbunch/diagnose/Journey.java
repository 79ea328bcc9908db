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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One move of a player: to another server, map, connection or address.
 *
 * @param time when the new connection or address began, in nanoseconds since the Unix epoch
 * @param gap seconds without an actor update; null if the new connection never got one
 * @param oldEnd {@code closed by server}, {@code closed by client} or {@code silent}; null for a change of address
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
        @Nullable String oldEnd) {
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

    /** Connections of one id that overlap for longer are two clients, not one that moves. */
    private static final long MAX_OVERLAP = 10_000_000_000L;

    private static final double NOTICEABLE_GAP = 2;

    /** Follows each player by id, or by name where there is none, through stays in order of their start. */
    static List<Journey> follow(List<EndedConnection> stays) {
        List<Journey> journeys = new ArrayList<>();
        Map<String, EndedConnection> latest = new HashMap<>();
        for (EndedConnection stay : stays) {
            Login login = stay.steps();
            int id = stay.reporter().connectionId();
            String key = login.playerId() != null
                    ? "id " + login.playerId()
                    : login.player() != null ? "name " + login.player() : null;
            EndedConnection before = key == null || login.outcome().equals("beacon") ? null : latest.put(key, stay);
            if (before != null
                    && before.lastUpdate() - stay.start() < MAX_OVERLAP
                    && before.lastUpdate() < stay.end()
                    && (before.end() <= stay.start()
                            || !before.server().equals(stay.server())
                            || before.lastUpdate() <= stay.firstUpdate())) {
                journeys.add(between(before, stay));
            }
            for (EndedConnection.Move move : stay.moves()) {
                journeys.add(new Journey(
                        Kind.ADDRESS_CHANGE,
                        id,
                        id,
                        move.arrival().packets.get(0),
                        move.arrival().time,
                        login.player(),
                        login.playerId(),
                        stay.server(),
                        stay.server(),
                        move.from(),
                        move.to(),
                        move.gap() / 1e9,
                        null));
            }
        }
        return journeys;
    }

    private static Journey between(EndedConnection before, EndedConnection stay) {
        Kind kind = !before.server().equals(stay.server())
                ? Kind.HANDOFF
                : before.steps().map() == null
                                || Objects.equals(
                                        before.steps().map(), stay.steps().map())
                                || stay.steps().map() == null
                        ? Kind.RECONNECT
                        : Kind.TRAVEL;
        Double gap = stay.firstUpdate() == 0 || before.lastUpdate() == 0
                ? null
                : Math.max(0, stay.firstUpdate() - before.lastUpdate()) / 1e9;
        Direction closer = before.closedBy();
        // A client that gives up on a dead server closes too, but that server has gone silent.
        boolean silent = closer == null
                || (!closer.fromServer()
                        && before.lastFromServer() != null
                        && before.close() != null
                        && before.close().time - before.lastFromServer().time > 1_000_000_000L);
        String oldEnd = silent || closer == null ? "silent" : "closed by " + closer.sender();
        if (kind == Kind.HANDOFF) {
            Evidence evidence = Evidence.of(stay.first().packets.get(0), stay.start());
            Stream.ofNullable(before.lastFromServer()).forEach(last -> evidence.add(last.packets.get(0), last.time));
            stay.reporter()
                    .report(
                            Code.HANDOFF,
                            silent || gap == null || gap > NOTICEABLE_GAP ? Finding.WARNING : Finding.INFO,
                            evidence,
                            "moved from " + before.server() + " to " + stay.server()
                                    + (gap == null
                                            ? " and got no update there"
                                            : " with " + Units.duration(gap) + " without updates")
                                    + "; the old "
                                    + (silent
                                            ? "server went silent"
                                            : "connection was " + oldEnd.replace("by", "by the")));
        }
        return new Journey(
                kind,
                stay.reporter().connectionId(),
                before.reporter().connectionId(),
                stay.first().packets.get(0),
                stay.start(),
                stay.steps().player(),
                stay.steps().playerId(),
                before.server(),
                stay.server(),
                before.client(),
                stay.client(),
                gap,
                oldEnd);
    }
}
