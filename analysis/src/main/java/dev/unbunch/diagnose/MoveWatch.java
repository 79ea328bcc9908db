package dev.unbunch.diagnose;

import dev.unbunch.actor.Vector;
import dev.unbunch.net.Direction;
import dev.unbunch.schema.MoveRole;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Move;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Watches one connection's character movement for runs of corrections, and for moves that get no answer. */
final class MoveWatch {
    private static final long SECOND = 1_000_000_000L;

    /** So many corrections within the window are felt as rubber-banding. */
    private static final int RUN = 5;

    private static final long WINDOW = 5 * SECOND;

    /** A smaller correction is smoothed away unnoticed. In centimetres. */
    private static final double NOTICEABLE = 5;

    /** Corrections within this many centimetres of each other are in one place. */
    private static final double ONE_PLACE = 1500;

    private static final int MAX_CORRECTIONS = 8192;
    private static final int PLACES_TRIED = 256;

    /** The engine's MaxSavedMoveCount, and three quarters of it. */
    private static final int SAVED_MOVES = 96;

    private static final int MANY_SAVED = 72;

    /** How long before the count was reached the answers may have stopped. */
    private static final long SAVING_TIME = 3 * SECOND;

    private final List<Move> corrections = new ArrayList<>(0);

    /** The moves at which the count of unanswered ones was notable, at intervals. */
    private final List<Move> backlogs = new ArrayList<>(0);

    private int mostUnanswered;

    void moved(Move move) {
        Double error = move.error();
        if (move.kind() == MoveRole.Kind.CORRECTION
                && (error == null || error >= NOTICEABLE)
                && corrections.size() < MAX_CORRECTIONS) {
            corrections.add(move);
        }
        mostUnanswered = Math.max(mostUnanswered, move.unanswered());
        if (move.unanswered() >= MANY_SAVED
                && move.unanswered() % (SAVED_MOVES - MANY_SAVED) == 0
                && backlogs.size() < MAX_CORRECTIONS) {
            backlogs.add(move);
        }
    }

    void finish(Connection connection, LinkTroubles troubles, Reporter reporter) {
        corrections.sort(Comparator.comparingLong(MoveWatch::time));
        judgeCorrections(connection, troubles, reporter);
        // Answers that the capture lacks were still sent, so it must hold a second's worth of the server's packets
        // whole.
        backlogs.removeIf(move ->
                troubles.free(LinkTroubles.Kind.UNSEEN, time(move) - 3 * SECOND / 2, time(move) - SECOND / 2) < 2);
        if (!backlogs.isEmpty()) {
            Evidence evidence = new Evidence();
            backlogs.forEach(move -> evidence.add(move.arrival()));
            List<Move> starts = IntStream.range(0, backlogs.size())
                    .filter(i -> i == 0
                            || backlogs.get(i).unanswered()
                                    <= backlogs.get(i - 1).unanswered())
                    .mapToObj(backlogs::get)
                    .toList();
            String causes = causes(starts, troubles, SAVING_TIME);
            reporter.report(
                    Code.UNANSWERED_MOVES,
                    Severity.WARNING,
                    evidence,
                    connection.labelOf(backlogs.get(0).actor()),
                    null,
                    "the client sent up to " + Units.count(mostUnanswered)
                            + " moves in a row that the server neither acknowledged nor corrected; a client keeps at most "
                            + SAVED_MOVES + " saved moves"
                            + (starts.size() == 1 ? "" : "; this happened " + starts.size() + " times")
                            + (!causes.isEmpty()
                                    ? "; " + causes
                                    : showsLink(connection)
                                            ? "; there was no packet loss, high latency or hitch at that time"
                                            : ""));
        }
    }

    private static boolean showsLink(Connection connection) {
        return !connection.isRecording()
                && connection.counts(Direction.CLIENT_TO_SERVER).get(Counter.DATA_PACKETS) > 0;
    }

    private static long time(Move move) {
        return move.arrival().time();
    }

    private void judgeCorrections(Connection connection, LinkTroubles troubles, Reporter reporter) {
        BitSet inRun = new BitSet();
        int most = 0;
        for (int first = 0, last = 0; last < corrections.size(); last++) {
            while (time(corrections.get(last)) - time(corrections.get(first)) >= WINDOW) {
                first++;
            }
            most = Math.max(most, last - first + 1);
            inRun.set(first, last - first + 1 >= RUN ? last + 1 : first);
        }
        if (inRun.isEmpty()) {
            return;
        }
        List<Move> felt = inRun.stream().mapToObj(corrections::get).toList();
        Evidence evidence = new Evidence();
        felt.forEach(move -> evidence.add(move.arrival()));
        String causes = causes(felt, troubles, SECOND);
        reporter.report(
                Code.RUBBER_BANDING,
                Severity.WARNING,
                evidence,
                connection.labelOf(felt.get(0).actor()),
                null,
                "the server corrected the player's position " + Units.count(felt.size()) + " times ("
                        + Units.fixed(most * 1e9 / WINDOW, 1) + " a second during the worst " + WINDOW / SECOND + " s)"
                        + size(felt) + place(felt) + "; "
                        + (!causes.isEmpty()
                                ? causes
                                : !showsLink(connection)
                                        ? "without both directions of a capture, loss and latency cannot be ruled out"
                                        : "most came with no packet loss, high latency or hitch, which points at the game's own prediction")
                        + (felt.get(0).guessed()
                                ? "; the movement RPCs were recognised by their bit pattern, not by name"
                                : ""));
    }

    private static String size(List<Move> felt) {
        List<Double> errors =
                felt.stream().map(Move::error).filter(Objects::nonNull).sorted().toList();
        return errors.isEmpty()
                ? ", by distances that could not be read"
                : ", by " + Math.round(errors.get(errors.size() / 2)) + " cm at the median and "
                        + Math.round(errors.get(errors.size() - 1)) + " cm at most";
    }

    /** The place with the most corrections around it. */
    private static String place(List<Move> felt) {
        List<Vector> points =
                felt.stream().map(Move::location).filter(Objects::nonNull).toList();
        List<Vector> crowd = List.of();
        for (int i = 0; i < points.size(); i += 1 + points.size() / PLACES_TRIED) {
            Vector centre = points.get(i);
            List<Vector> near = points.stream()
                    .filter(point -> point.distanceTo(centre) <= ONE_PLACE)
                    .toList();
            crowd = near.size() > crowd.size() ? near : crowd;
        }
        if (crowd.isEmpty()) {
            return "";
        }
        Vector centre = new Vector(mean(crowd, Vector::x), mean(crowd, Vector::y), mean(crowd, Vector::z));
        double radius = crowd.stream().mapToDouble(centre::distanceTo).max().orElseThrow();
        return "; " + (crowd.size() == felt.size() ? "all" : Units.count(crowd.size()) + " of them") + " within "
                + Math.max(1, (long) Math.ceil(radius / 100)) + " m of " + centre;
    }

    private static double mean(List<Vector> points, ToDoubleFunction<Vector> axis) {
        return Math.rint(points.stream().mapToDouble(axis).average().orElseThrow());
    }

    /** The troubles that came shortly before at least half of the moves. A loss is learned of about when its correction comes. */
    private static String causes(List<Move> moves, LinkTroubles troubles, long before) {
        StringJoiner causes = new StringJoiner(", and ");
        for (LinkTroubles.Kind kind : EnumSet.complementOf(EnumSet.of(LinkTroubles.Kind.UNSEEN))) {
            long together = moves.stream()
                    .filter(move -> troubles.any(kind, time(move) - before, time(move) + SECOND / 4))
                    .count();
            if (2 * together >= moves.size()) {
                causes.add(kind.words + " coincided with "
                        + (moves.size() == 1
                                ? "it"
                                : together == moves.size() ? "all of them" : Units.count(together) + " of them"));
            }
        }
        return causes.toString();
    }
}
