package dev.unbunch.diagnose;

import dev.unbunch.control.MessageType;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Login;
import dev.unbunch.text.Units;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges how a connection's join went and how it ended.
 *
 * @param replaced whether its player turns up on a later connection
 */
record Ending(EndedConnection stay, long sessionEnd, boolean replaced) {
    private static final long SECOND = 1_000_000_000L;

    /** A join that has not moved for this long has failed. A capture that ends sooner proves nothing. */
    private static final long JOIN_PATIENCE = 5 * SECOND;

    /** An engine sends five times a second at least. Its own timeout is longer, and differs from game to game. */
    private static final long SILENCE = 5 * SECOND;

    /** A client that loads a map can rightly be silent for this long. */
    private static final long LOADING = 60 * SECOND;

    private static final int UNANSWERED_INITIALS = 3;
    private static final Pattern CLEAN = Pattern.compile(
            "(?i)Destroyed|Disconnect|Cleanup|ControlChannelClose|HostClosedConnection|Host closed the connection\\.?|Travel|Success|Unknown");
    private static final Pattern ENGINE_FAULT = Pattern.compile(
            ".*(Fail|Overflow|Exceeded|Mismatch|Missing|Bad|Invalid|Corrupt|TooLarge|Violation|Premature|Partial|Bunch|ZeroLastByte|Unknown\\w).*");

    void judge() {
        stay.activity().judge(stay.pauses(), stay.reporter());
        if (!judgeJoin()) {
            judgeClose();
        }
    }

    /** Returns whether the join failed. */
    private boolean judgeJoin() {
        Login steps = stay.steps();
        String outcome = steps.outcome();
        if (outcome.equals("wrong version")) {
            report(
                    Code.VERSION_MISMATCH,
                    Finding.ERROR,
                    stay.login(),
                    "the client's network checksum is " + checksum(steps.clientChecksum()) + ", and the server's "
                            + checksum(steps.serverChecksum()));
            return true;
        } else if (outcome.equals("refused")) {
            report(
                    Code.LOGIN_REFUSED,
                    Finding.ERROR,
                    stay.login(),
                    "the server refused the login: " + Objects.toString(steps.failure(), "it gave no reason"));
            return true;
        }
        boolean oneSided =
                (stay.lastFromClient() == null || stay.lastFromServer() == null) && !outcome.equals("unanswered");
        if (stay.firstUpdate() != 0
                || stay.opaque()
                || stay.recorded()
                || oneSided
                || outcome.equals("beacon")
                || outcome.equals("not captured")) {
            return false;
        }
        List<Login.Step> reached = steps.steps();
        String last = reached.isEmpty()
                ? (outcome.equals("unanswered") ? "Initial" : "the handshake's Challenge")
                : reached.get(reached.size() - 1).name();
        long progress = reached.isEmpty()
                ? stay.start()
                : reached.get(reached.size() - 1).time();
        boolean joinSent = outcome.equals("joined");
        long waited = (stay.closedBy() != null ? stay.end() : sessionEnd) - progress;
        boolean failed = outcome.equals("unanswered")
                ? stay.initials() >= UNANSWERED_INITIALS
                        || (waited > JOIN_PATIENCE && stay.activity().lastSent > stay.start())
                : (stay.closedBy() != null && !joinSent)
                        || waited > (last.equals(MessageType.WELCOME.toString()) ? LOADING : JOIN_PATIENCE);
        if (failed) {
            String times = reached.stream()
                    .map(step -> step.name() + " " + Reporter.duration(step.time() - stay.start()))
                    .collect(Collectors.joining(", ", "; the steps were ", ""));
            report(
                    Code.JOIN_FAILED,
                    Finding.ERROR,
                    stay.login(),
                    "the join got no further than " + last
                            + (last.equals("Initial") ? ", sent " + Units.count(stay.initials(), "time") : "")
                            + (stay.closedBy() == null
                                    ? " in " + Reporter.duration(waited)
                                    : ", and the " + stay.closedBy().sender() + " closed with " + stay.closeReason())
                            + (reached.isEmpty() ? "" : times));
        }
        return failed;
    }

    /** Logs print it signed or unsigned. */
    private static String checksum(@Nullable Long value) {
        return value == null
                ? "not in the capture"
                : value + " (" + (value.intValue() < 0 ? value.intValue() + ", " : "") + "0x"
                        + HexFormat.of().toHexDigits(value.intValue()) + ")";
    }

    private void judgeClose() {
        Direction closer = stay.closedBy();
        Evidence close = stay.close();
        String reason = String.valueOf(stay.closeReason());
        if (judgeSilence(closer != null && reason.matches(".*(Timeout|ConnectionLost).*"))
                || closer == null
                || close == null) {
            return;
        }
        boolean clean = Stream.of(reason.split(",", -1))
                .allMatch(part -> CLEAN.matcher(part.strip()).matches());
        report(
                Code.DISCONNECT,
                clean ? Finding.INFO : ENGINE_FAULT.matcher(reason).matches() ? Finding.ERROR : Finding.WARNING,
                close,
                "the " + closer.sender() + " closed the connection: " + reason);
    }

    /** Returns whether it timed out. */
    private boolean judgeSilence(boolean stated) {
        Evidence client = stay.lastFromClient();
        Evidence server = stay.lastFromServer();
        if (client == null || server == null) {
            return false;
        }
        boolean serverFirst = server.time < client.time;
        Evidence silent = serverFirst ? server : client;
        Evidence talking = serverFirst ? client : server;
        long silence = talking.time - silent.time;
        Evidence both = Evidence.of(silent.packets.get(0), silent.time).add(talking.packets.get(0), talking.time);
        Direction closer = stay.closedBy();
        // An end that has closed has every reason to be silent.
        boolean unexplained = closer == null || closer.fromServer() != serverFirst;
        boolean loading = !serverFirst && stay.firstUpdate() == 0 && stay.login().count > 0;
        if (stated || (unexplained && silence >= (loading ? LOADING : SILENCE))) {
            String closed = closer == null ? "" : "; the " + closer.sender() + " closed with " + stay.closeReason();
            report(
                    Code.TIMEOUT,
                    Finding.ERROR,
                    both,
                    silence < SECOND
                            ? "both ends kept sending, so packets were lost beyond the tap" + closed
                            : "the " + (serverFirst ? "server" : "client") + " fell silent first, and the "
                                    + (serverFirst ? "client" : "server") + " kept sending for "
                                    + Reporter.duration(silence) + closed);
            return true;
        } else if (closer == null
                && !replaced
                && stay.activity().lastSent - talking.time >= 2 * SILENCE
                && !stay.opaque()) {
            report(
                    Code.TIMEOUT,
                    Finding.WARNING,
                    both,
                    "both ends fell silent with no close, while the server went on serving others");
            return true;
        }
        return false;
    }

    private void report(Code code, String severity, Evidence evidence, String message) {
        stay.reporter().report(code, severity, evidence, message);
    }
}
