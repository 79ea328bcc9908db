package dev.unbunch.diagnose;

import dev.unbunch.actor.NetObject;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.net.Endpoint;
import dev.unbunch.session.Connection;
import dev.unbunch.session.PerConnection;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.SessionInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Watches a session, and gives its findings at the end. They name RPCs and properties only if another listener wants
 * blocks; which findings there are does not depend on that.
 */
public final class Diagnoser {
    /** Something is kept of each connection until the session's end, but of no more than this many. */
    public static final int MAX_CONNECTIONS = 32_768;

    private static final int MAX_FINDINGS = 100_000;
    private static final int MAX_PATHS = 1 << 18;

    private final SessionInfo session;
    private final Overrides overrides;
    private final List<Finding> findings = new ArrayList<>();
    private final Map<Endpoint, ServerActivity> servers = new HashMap<>();
    private final List<EndedConnection> stays = new ArrayList<>();
    private final Set<NetObject> objectsSeen = new HashSet<>();
    private final Map<String, Long> checksums = new HashMap<>();
    private List<Journey> journeys = List.of();

    public Diagnoser(SessionInfo session, Overrides overrides) {
        this.session = session;
        this.overrides = overrides;
    }

    public SessionListener listener() {
        return new PerConnection(connection -> new ConnectionWatch(
                this,
                connection,
                new Reporter(session, connection.id(), connection.login()::player, this::add),
                servers.computeIfAbsent(connection.server(), unused -> new ServerActivity(session.startTime())),
                overrides));
    }

    private void add(Finding finding) {
        if (findings.size() < MAX_FINDINGS) {
            findings.add(finding);
        }
    }

    void ended(EndedConnection stay) {
        if (stays.size() < MAX_CONNECTIONS) {
            stays.add(stay);
        }
    }

    void exported(Connection connection, Arrival arrival, NetObject object, Reporter reporter) {
        // Most connections export the very same objects, which spares building their paths.
        if (object.checksum() <= 0 || objectsSeen.size() == MAX_PATHS || !objectsSeen.add(object)) {
            return;
        }
        String path = String.valueOf(connection.objects().path(object.guid()));
        Long other = path.startsWith("/") ? checksums.putIfAbsent(path, object.checksum()) : null;
        if (other != null && other != object.checksum()) {
            reporter.report(
                    Code.PACKAGE_MISMATCH,
                    Finding.WARNING,
                    new Evidence().add(arrival),
                    path,
                    null,
                    path + " has the checksum " + object.checksum() + " here, and " + other
                            + " on an earlier connection");
        }
    }

    /** Judges what only the session's end can tell. */
    public void finish(long endTime) {
        stays.sort(Comparator.comparingLong(EndedConnection::start)
                .thenComparingInt(stay -> stay.reporter().connectionId()));
        journeys = Journey.follow(stays);
        Set<Integer> replaced = journeys.stream()
                .filter(journey -> journey.kind() != Journey.Kind.ADDRESS_CHANGE)
                .map(Journey::fromConnection)
                .collect(Collectors.toSet());
        stays.forEach(stay ->
                new Ending(stay, endTime, replaced.contains(stay.reporter().connectionId())).judge());
        servers.forEach((address, activity) -> activity.reportHitches(address));
        findings.sort(Finding.WORST_FIRST);
    }

    public List<Finding> findings() {
        return findings;
    }

    public List<Journey> journeys() {
        return journeys;
    }
}
