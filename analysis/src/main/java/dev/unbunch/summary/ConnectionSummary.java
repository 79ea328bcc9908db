package dev.unbunch.summary;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import dev.unbunch.api.Internal;
import dev.unbunch.cipher.Key;
import dev.unbunch.cipher.PacketCipher;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.obstacle.Compression;
import dev.unbunch.obstacle.Obstacle;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.Login;
import dev.unbunch.source.SessionInfo;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One connection of a {@link Summary}. Its components are the keys of {@code summary --json}.
 *
 * @param engine the releases that the bytes allow
 * @param cipher the framing in which a key opened its packets
 * @param keyFault why the keys given opened none of its encrypted packets
 * @param obstacle what hides its encrypted or compressed packets; null if it has none, and in an older export
 * @param compression what Oodle saved, if that is the obstacle
 * @param hasSchema whether a project or schema declared any of the game's classes
 * @param irisLayout the release whose layout of Iris its bunches fit; null if they fit none, or there are none
 * @param tagBits the width of the game's gameplay tag indexes, where the bytes show it
 * @param start seconds from the session's start
 * @param gapSeconds the part of its duration in holes and silences; 0 in an older export
 */
public record ConnectionSummary(
        String session,
        int connectionId,
        @Nullable String client,
        @Nullable String server,
        List<String> laterClientAddresses,
        boolean guessed,
        String engine,
        int oldestNetworkVersion,
        int newestNetworkVersion,
        Profile profile,
        @Nullable String cipher,
        @Nullable String keyFault,
        @Internal @Nullable Obstacle obstacle,
        @Internal @Nullable Compression compression,
        @Internal boolean hasSchema,
        boolean iris,
        @Internal @Nullable String irisLayout,
        @Internal boolean irisObjectSizes,
        @Nullable Integer tagBits,
        double start,
        double duration,
        double gapSeconds,
        @Nullable String player,
        @Nullable String playerId,
        @Nullable String map,
        @Nullable String gameMode,
        @Nullable String beaconType,
        Login.Outcome login,
        List<Step> loginSteps,
        @Nullable String failure,
        @Nullable Long clientChecksum,
        @Nullable Long serverChecksum,
        @Nullable String closedBy,
        @Nullable String closeReason,
        Map<Counter, Long> c2s,
        Map<Counter, Long> s2c) {

    @Internal
    public ConnectionSummary {}

    /** A step of the join, in seconds from the connection's first packet. */
    public record Step(String name, double after) {
        @Internal
        public Step {}
    }

    /** What happened in the connection's window. */
    ConnectionSummary inWindowOf(SessionInfo info, Connection connection) {
        long from = connection.window().clip(connection.startTime());
        double seconds = (connection.window().clip(connection.endTime()) - from) / 1e9;
        return narrowed(
                info.seconds(from),
                seconds,
                seconds - connection.secondsCounted(),
                connection.closesInWindow(),
                toMap(connection.countsInWindow(Direction.CLIENT_TO_SERVER)),
                toMap(connection.countsInWindow(Direction.SERVER_TO_CLIENT)));
    }

    /** A part of it. Who played, and with which engine, holds for every part. */
    @Internal
    public ConnectionSummary narrowed(
            double from, double seconds, double gaps, boolean closes, Map<Counter, Long> up, Map<Counter, Long> down) {
        List<Step> steps = loginSteps.stream()
                .filter(step -> start + step.after >= from && start + step.after <= from + seconds)
                .toList();
        return new ConnectionSummary(
                session,
                connectionId,
                client,
                server,
                laterClientAddresses,
                guessed,
                engine,
                oldestNetworkVersion,
                newestNetworkVersion,
                profile,
                cipher,
                keyFault,
                obstacle,
                compression,
                hasSchema,
                iris,
                irisLayout,
                irisObjectSizes,
                tagBits,
                from,
                seconds,
                gaps,
                player,
                playerId,
                map,
                gameMode,
                beaconType,
                login,
                steps,
                failure,
                clientChecksum,
                serverChecksum,
                closes ? closedBy : null,
                closes ? closeReason : null,
                up,
                down);
    }

    static ConnectionSummary of(SessionInfo session, Connection connection, Schema schema) {
        Obstacle obstacle = connection.opaquePackets().obstacle();
        Login login = connection.login();
        PacketCipher cipher = connection.decryption().cipher();
        List<Step> steps = new ArrayList<>();
        for (Login.Step step : login.steps()) {
            steps.add(new Step(step.name(), (step.time() - connection.startTime()) / 1e9));
        }
        long start = connection.startTime();
        long duration = Math.max(0, connection.endTime() - start);
        Direction closer = connection.knownCloser();
        return new ConnectionSummary(
                session.id(),
                connection.id(),
                connection.isRecording() ? null : connection.client().toString(),
                connection.isRecording() ? null : connection.server().toString(),
                connection.clientAddresses().stream()
                        .skip(1)
                        .map(Endpoint::toString)
                        .toList(),
                connection.isGuessed(),
                connection.engine(),
                connection.versions().oldest(),
                connection.versions().newest(),
                connection.profile(),
                cipher == null ? null : cipher.framing().toString(),
                cipher == null && obstacle != null && obstacle.mayYieldToKeys() ? keyFault(connection) : null,
                obstacle,
                connection.opaquePackets().compression(),
                !schema.classes().isEmpty(),
                login.usesIris(),
                Objects.toString(connection.irisLayout(), null),
                connection.hasIrisObjectSizes(),
                connection.classNotes().tagBits() == 0
                        ? null
                        : connection.classNotes().tagBits(),
                session.seconds(start),
                duration / 1e9,
                (duration - connection.gaps().observed(start, start + duration)) / 1e9,
                login.player(),
                login.playerId(),
                login.map(),
                login.gameMode(),
                login.beaconType(),
                login.result(),
                steps,
                login.failure(),
                login.clientChecksum(),
                login.serverChecksum(),
                closer == null ? null : closer.sender(),
                connection.closeReason(),
                toMap(connection.counts(Direction.CLIENT_TO_SERVER)),
                toMap(connection.counts(Direction.SERVER_TO_CLIENT)));
    }

    private static @Nullable String keyFault(Connection connection) {
        Key key = connection.decryption().meantKey();
        if (!connection.decryption().wasTried()) {
            return null;
        }
        return key != null
                ? "wrong key: the one on " + key + " opens no packet"
                : connection.login().encryptionToken() != null
                        ? "no key: none is given for the encryption token in its Hello"
                        : "wrong key: none of those given opens a packet";
    }

    private static Map<Counter, Long> toMap(Counts counts) {
        Map<Counter, Long> map = new EnumMap<>(Counter.class);
        for (Counter counter : Counter.values()) {
            map.put(counter, counts.get(counter));
        }
        return map;
    }

    public long count(Direction direction, Counter counter) {
        return (direction.fromServer() ? s2c : c2s).getOrDefault(counter, 0L);
    }

    public long total(Counter counter) {
        return count(Direction.CLIENT_TO_SERVER, counter) + count(Direction.SERVER_TO_CLIENT, counter);
    }

    long packets(Direction direction) {
        return count(direction, Counter.HANDSHAKE_PACKETS) + count(direction, Counter.DATA_PACKETS);
    }

    /** The counts of both directions together, which stand beside the other keys. */
    @JsonAnyGetter
    Map<String, Long> totals() {
        Map<String, Long> totals = new LinkedHashMap<>();
        for (Counter counter : Counter.values()) {
            totals.put(counter.key(), total(counter));
        }
        return totals;
    }
}
