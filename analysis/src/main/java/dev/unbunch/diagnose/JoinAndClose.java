package dev.unbunch.diagnose;

import dev.unbunch.bunch.CloseReason;
import dev.unbunch.control.CloseResults;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.session.Login;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Judges how a connection's join went and how it ended.
 *
 * @param serverLastSent when its server last sent anything, to any connection
 * @param replaced whether its player, or its client after an Upgrade, turns up on a later connection
 */
record JoinAndClose(
        EndedConnection connection, long serverLastSent, long sessionEnd, boolean replaced, Reporter reporter) {
    private static final long SECOND = 1_000_000_000L;

    /** A join that has not moved for this long has failed. A capture that ends sooner proves nothing. */
    private static final long JOIN_PATIENCE = 5 * SECOND;

    /** An engine sends five times a second at least. Its own timeout is longer, and differs from game to game. */
    private static final long SILENCE = 5 * SECOND;

    /** A client that loads a map can rightly be silent for this long. */
    private static final long LOADING = 60 * SECOND;

    private static final int UNANSWERED_INITIALS = 3;

    /** The ids of those that were told to take on the server's features, and whose host then connected again. */
    static Set<Integer> retriedAfterUpgrade(List<EndedConnection> byStart) {
        Set<Integer> retried = new HashSet<>();
        Map<List<Endpoint>, List<Integer>> waiting = new HashMap<>();
        for (EndedConnection connection : byStart) {
            List<Endpoint> hosts = List.of(connection.client().withPort(0), connection.server());
            if (connection.login().result() != Login.Outcome.WRONG_VERSION) {
                retried.addAll(Objects.requireNonNullElse(waiting.remove(hosts), List.of()));
            } else if (connection.login().onlyFeaturesDiffer()) {
                waiting.computeIfAbsent(hosts, unused -> new ArrayList<>()).add(connection.id());
            }
        }
        return retried;
    }

    void judge() {

        if (!judgeJoin()) {
            SlowJoin.judge(connection, reporter);
            judgeClose();
        }
    }

    /** Returns whether the join failed. */
    private boolean judgeJoin() {
        Login login = connection.login();
        Login.Outcome outcome = login.result();
        if (outcome == Login.Outcome.WRONG_VERSION && login.onlyFeaturesDiffer()) {
            reporter.report(
                    replaced ? Code.DISCONNECT : Code.VERSION_MISMATCH,
                    replaced ? Severity.INFO : Severity.ERROR,
                    connection.loginPackets(),
                    "the server asked for other network features, such as Iris, and the client "
                            + (replaced ? "connected again" : "did not go on"));
            return true;
        } else if (outcome == Login.Outcome.JOIN_FAILED) {
            reporter.report(
                    Code.JOIN_FAILED,
                    Severity.ERROR,
                    rejection(),
                    "the server accepted the login, and then failed the join: "
                            + Objects.toString(login.failure(), "it gave no reason"));
            return true;
        } else if (outcome == Login.Outcome.WRONG_VERSION) {
            reporter.report(
                    Code.VERSION_MISMATCH,
                    Severity.ERROR,
                    connection.loginPackets(),
                    "the client's network checksum is " + checksum(login.clientChecksum()) + ", and the server's "
                            + checksum(login.serverChecksum()));
            return true;
        } else if (outcome == Login.Outcome.REFUSED) {
            reporter.report(
                    Code.LOGIN_REFUSED,
                    Severity.ERROR,
                    rejection(),
                    "the server refused the login: " + Objects.toString(login.failure(), "it gave no reason"));
            return true;
        }
        boolean unanswered = outcome == Login.Outcome.UNANSWERED;

        if (connection.firstUpdate() != 0
                || connection.opaque()
                || connection.answerUncaptured()
                || connection.recorded()
                || (isOneSided() && !unanswered)
                || login.closeResults().has("HostClosedConnection")
                || outcome == Login.Outcome.BEACON
                || outcome == Login.Outcome.NOT_CAPTURED) {
            return false;
        }
        List<Login.Step> reached = login.steps();
        String last = reached.isEmpty()
                ? (unanswered ? "Initial" : "the handshake's Challenge")
                : reached.get(reached.size() - 1).name();
        long progress = reached.isEmpty()
                ? connection.start()
                : reached.get(reached.size() - 1).time();
        boolean joinSent = outcome == Login.Outcome.JOINED;
        long waited = (connection.closedBy() != null ? connection.end() : sessionEnd) - progress;
        boolean failed = unanswered
                ? connection.initials() >= UNANSWERED_INITIALS
                        || (waited > JOIN_PATIENCE && serverLastSent > connection.start())
                : (connection.closedBy() != null && !joinSent)
                        || waited > (SlowJoin.loadsAfter(last) ? LOADING : JOIN_PATIENCE);
        if (failed) {
            String times = reached.stream()
                    .map(step -> step.name() + " " + Reporter.duration(step.time() - connection.start()))
                    .collect(Collectors.joining(", ", "; the steps were ", ""));
            reporter.report(
                    Code.JOIN_FAILED,
                    Severity.ERROR,
                    connection.loginPackets(),
                    "the join got no further than " + last
                            + (unanswered && reached.isEmpty()
                                    ? ", sent " + Units.count(connection.initials(), "time")
                                    : "")
                            + (connection.closedBy() == null
                                    ? " in " + Reporter.duration(waited)
                                    : ", and the " + connection.closedBy().sender() + " closed with "
                                            + connection.closeReason())
                            + (login.awaitsSteamAuth()
                                    ? "; the server never answered the ticket, so check that it can reach Steam"
                                    : "")
                            + (reached.isEmpty() ? "" : times));
        }
        return failed;
    }

    /** A capture may hold a rejection's CloseReason and nothing else of the login. */
    private Evidence rejection() {
        return connection.loginPackets().count > 0
                ? connection.loginPackets()
                : Objects.requireNonNullElse(connection.lastFromServer(), connection.first());
    }

    private boolean isOneSided() {
        return !connection.recorded() && (connection.lastFromClient() == null || connection.lastFromServer() == null);
    }

    /** The end that gave a reason has left, even if the capture lacks the bunch with which it closed. */
    private @Nullable Direction closer() {
        return connection.closedBy() != null
                ? connection.closedBy()
                : connection.login().endedBy();
    }

    /** The engine's logs print a checksum signed or unsigned, so both forms are given. */
    private static String checksum(@Nullable Long value) {
        return value == null
                ? "not in the capture"
                : value + " (" + (value.intValue() < 0 ? value.intValue() + ", " : "") + "0x"
                        + HexFormat.of().toHexDigits(value.intValue()) + ")";
    }

    private void judgeClose() {
        Direction closer = closer();
        Login login = connection.login();
        CloseResults results = login.closeResults();
        if (judgeSilence(results.isTimeout()) || closer == null) {
            return;
        }
        Evidence close = connection.close() != null
                ? connection.close()
                : closer.fromServer() ? connection.lastFromServer() : connection.lastFromClient();
        if (close == null) {
            return;
        }
        String reason = Objects.toString(connection.closeReason(), "it gave no reason");
        String message = "the " + closer.sender() + " closed the connection: " + reason;
        String missing = "; the " + closer.reverse().sender() + (isOneSided() ? "'s packets" : "'s last packets")
                + " are not in the capture, so ";
        if (isOneSided() && results.isTimeout()) {
            message += missing + "whether it fell silent is unknown";
        } else if (connection.closeMayAnswer()
                || (isOneSided() && login.failure() == null && results.mayAnswerPeer())) {
            message = "the connection was closed: " + reason + missing + "who closed first is unknown";
        }
        if (!results.isEmpty() && !results.isClean() && !results.isFault()) {
            message += "; unbunch does not know that reason, so it may be the game's own and no fault";
        }
        reporter.report(
                results.isTimeout() ? Code.TIMEOUT : Code.DISCONNECT, severity(results, reason), close, message);
    }

    /** Only a fault of the engine's is an error. Where no name is given, a Failure's text is the game's own. */
    private static Severity severity(CloseResults results, String reason) {
        if (results.isEmpty()) {
            return reason.equals(CloseReason.DESTROYED.toString()) ? Severity.INFO : Severity.WARNING;
        }
        return results.isClean() ? Severity.INFO : results.isFault() ? Severity.ERROR : Severity.WARNING;
    }

    /** Returns whether it timed out. */
    private boolean judgeSilence(boolean stated) {
        Evidence client = connection.lastFromClient();
        Evidence server = connection.lastFromServer();
        if (client == null || server == null) {
            return false;
        }
        boolean serverFirst = server.time < client.time;
        Evidence silent = serverFirst ? server : client;
        Evidence talking = serverFirst ? client : server;
        long silence = talking.time - Math.max(silent.time, connection.lastHoleEnd());
        Evidence both = Evidence.of(silent.packets.get(0), silent.time).add(talking.packets.get(0), talking.time);
        Direction closer = closer();
        // An end that has closed has every reason to be silent.
        boolean unexplained = closer == null || closer.fromServer() != serverFirst;
        boolean loading = !serverFirst && connection.firstUpdate() == 0 && connection.loginPackets().count > 0;
        if (stated || (unexplained && silence >= (loading ? LOADING : SILENCE))) {
            String closed =
                    closer == null ? "" : "; the " + closer.sender() + " closed with " + connection.closeReason();
            reporter.report(
                    Code.TIMEOUT,
                    Severity.ERROR,
                    both,
                    silence < SECOND
                            ? "both ends kept sending, so their packets must have been lost after passing the capturing host"
                                    + closed
                            : "the " + (serverFirst ? "server" : "client") + " fell silent first, and the "
                                    + (serverFirst ? "client" : "server") + " kept sending for "
                                    + Reporter.duration(silence) + closed);
            return true;
        } else if (closer == null
                && !replaced
                && serverLastSent - talking.time >= 2 * SILENCE
                && !connection.opaque()) {
            reporter.report(
                    Code.TIMEOUT,
                    Severity.WARNING,
                    both,
                    "both ends fell silent with no close, while the server went on serving others");
            return true;
        }
        return false;
    }
}
