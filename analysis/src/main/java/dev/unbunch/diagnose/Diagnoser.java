package dev.unbunch.diagnose;

import dev.unbunch.merge.Analysis;
import dev.unbunch.merge.Merger;
import dev.unbunch.merge.Shortlist;
import dev.unbunch.net.Endpoint;
import dev.unbunch.obstacle.Sighting;
import dev.unbunch.session.Connection;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.SessionInfo;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Watches each connection, and gives the session's findings at the end. They name RPCs and properties only if another
 * analysis wants blocks; which findings there are does not depend on that.
 */
public final class Diagnoser implements Analysis {
    /** Something is kept of each connection until the session's end, but only of this many, from the first on. */
    public static final int MAX_CONNECTIONS = 32_768;

    private static final int MAX_FINDINGS = 100_000;

    private final SessionInfo info;
    private final Overrides overrides;
    private final Shortlist<Finding> findings = new Shortlist<>(MAX_FINDINGS, Finding.WORST_FIRST);
    private final Shortlist<EndedConnection> ended =
            new Shortlist<>(MAX_CONNECTIONS, Comparator.comparingInt(EndedConnection::id));
    private final Map<Endpoint, ServerActivity> servers = new HashMap<>();
    private final PackageChecksums checksums = new PackageChecksums();
    private List<Journey> journeys = List.of();

    public Diagnoser(SessionInfo info, Overrides overrides) {
        this.info = info;
        this.overrides = overrides;
    }

    @Override
    public SessionListener follow(Connection connection, Merger session) {
        Endpoint server = connection.server();
        return new ConnectionWatch(
                connection,
                new Reporter(
                        info,
                        connection.id(),
                        connection.login()::player,
                        finding -> session.execute(() -> findings.add(finding))),
                new ServerActivity.Recorder(
                        info.startTime(),
                        span -> session.execute(() -> activityOf(server).add(span))),
                overrides,
                (arrival, object) -> {
                    PackageChecksums.Export export = checksums.describe(connection, arrival, object);
                    if (export != null) {
                        session.execute(
                                () -> checksums.add(export), export.path().length());
                    }
                },
                last -> session.execute(() -> ended.add(last)));
    }

    private ServerActivity activityOf(Endpoint server) {
        return servers.computeIfAbsent(server, unused -> new ServerActivity(info.startTime()));
    }

    private Reporter reporter(int connectionId, @Nullable String player) {
        return new Reporter(info, connectionId, () -> player, findings::add);
    }

    private Reporter reporter(EndedConnection connection) {
        return reporter(connection.id(), connection.login().player());
    }

    /** Judges what takes more than one connection, or the session's end, to tell. */
    public void finish(long endTime) {
        checksums.reportMismatches(export -> reporter(export.connectionId(), export.player()));
        List<EndedConnection> byStart = ended.toList().stream()
                .sorted(Comparator.comparingLong(EndedConnection::start))
                .toList();
        journeys = Journey.follow(byStart, this::reporter);
        Set<Integer> replaced = journeys.stream()
                .filter(journey -> journey.kind() != Journey.Kind.ADDRESS_CHANGE)
                .map(Journey::fromConnection)
                .collect(Collectors.toCollection(() -> JoinAndClose.retriedAfterUpgrade(byStart)));
        // A connection that goes on after a long silence has no login to follow, but it has the same addresses.
        Map<List<Endpoint>, EndedConnection> latest = new HashMap<>();
        for (EndedConnection connection : byStart) {
            EndedConnection earlier = latest.put(List.of(connection.client(), connection.server()), connection);
            if (earlier != null && connection.loginPackets().count == 0) {
                replaced.add(earlier.id());
                CaptureFaults.judgeResumption(earlier, connection, reporter(earlier));
            }
        }
        for (EndedConnection connection : byStart) {
            ServerActivity server = activityOf(connection.server());
            Reporter reporter = reporter(connection);
            server.judge(connection.pauses(), reporter);
            new JoinAndClose(connection, server.lastSent(), endTime, replaced.contains(connection.id()), reporter)
                    .judge();
        }
        servers.forEach((address, activity) -> activity.reportHitches(address));
    }

    /** For a session that holds no packet of any connection. {@code sightings} may say why. */
    public void reportNothingRead(List<Sighting> sightings) {
        UnreadSession.findings(info, sightings).forEach(findings::add);
    }

    /** The worst first. */
    public List<Finding> findings() {
        return findings.toList();
    }

    public List<Journey> journeys() {
        return journeys;
    }
}
