package dev.unbunch.diagnose;

import dev.unbunch.connection.ConnectionIntake;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.Gap;
import dev.unbunch.session.Login;
import dev.unbunch.session.TapFaults;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reports what the decoder found wrong with the capture of a connection that has ended, and its silences. */
record CaptureFaults(Connection connection, Reporter reporter) {
    /** {@code missed} are the packets whose acks showed others to be missing from the capture. */
    void judgeHoles(@Nullable Evidence missed) {
        List<Gap> holes = gapsInWindow(Gap.Kind.CAPTURE_DROP);
        StringJoiner shares = new StringJoiner(" and ");
        long absent = 0;
        long acknowledged = 0;
        for (Direction direction : Direction.values()) {
            Counts counts = connection.countsInWindow(direction);
            long known = counts.get(Counter.MISSED_PACKETS);
            long all = counts.get(Counter.UNCAPTURED_PACKETS);
            if (all > 0) {
                shares.add(Units.count(all) + " from the " + direction.sender());
                absent += all;
                acknowledged += known;
            }
        }
        Evidence evidence = holes.isEmpty() ? missed : ends(holes);
        // What seemed a hole may have been filled by packets that the capture holds late.
        boolean loginAbsent = !holes.isEmpty()
                && connection.login().result() == Login.Outcome.NOT_CAPTURED
                && connection.total(Counter.HANDSHAKE_PACKETS) > 0;
        // The packets of a hole count where it ends, which may be after the window.
        boolean endsLater = !holes.isEmpty()
                && !connection.window().contains(holes.get(holes.size() - 1).to());
        if (evidence == null || (absent == 0 && !loginAbsent && !endsLater)) {
            return;
        }
        String lack = absent == 0
                ? loginAbsent
                        ? "the packets between the handshake and the play that follows it"
                        : "packets up to the end of the window"
                : Units.count(absent, "packet") + (acknowledged == absent ? " that did reach the other end" : "") + ": "
                        + shares;
        reporter.advise(
                Code.CAPTURE_DROP,
                evidence,
                "the capture lacks " + lack
                        + (isOneSided() ? "; with one direction missing, the network may have lost them" : "")
                        + (holes.isEmpty()
                                ? ""
                                : "; rates are computed without the "
                                        + Reporter.duration(holes.stream()
                                                .mapToLong(hole -> connection
                                                                .window()
                                                                .clip(hole.to())
                                                        - connection.window().clip(hole.from()))
                                                .sum())
                                        + " in which nothing was captured")
                        + shortfall(),
                isOneSided()
                        ? "Capture both directions, since only the acks tell the capture's drops from the network's."
                        : Code.CAPTURE_DROP.advice(reporter.session().tool()));
    }

    private List<Gap> gapsInWindow(Gap.Kind kind) {
        return connection.gaps().of(kind).stream()
                .filter(gap -> connection.window().overlaps(gap.from(), gap.to()))
                .toList();
    }

    private String shortfall() {
        StringJoiner shares = new StringJoiner(" and ", "; the missing packets make the rates too low, by about ", "")
                .setEmptyValue("");
        for (Direction direction : Direction.values()) {
            double share = Counter.shortfall(connection.countsInWindow(direction)::get);
            if (share >= Counter.NOTABLE_SHORTFALL) {
                shares.add(Math.round(100 * share) + "% for the " + direction.sender());
            }
        }
        return shares.toString();
    }

    /** Before {@code playingFrom} a client may be loading its map, and the join's own findings tell of that. */
    void judgeSilences(long playingFrom) {
        List<Gap> silences = new ArrayList<>(gapsInWindow(Gap.Kind.SILENCE));
        silences.removeIf(gap -> gap.from() < playingFrom);

        if (silences.isEmpty()) {
            return;
        }
        Gap longest =
                silences.stream().max(Comparator.comparingLong(Gap::duration)).orElseThrow();
        reporter.report(
                Code.SILENCE,
                Severity.WARNING,
                ends(silences),
                (isOneSided() ? "the one direction in the capture was silent for " : "neither end sent for ")
                        + (silences.size() == 1 ? "" : "up to ")
                        + Reporter.duration(longest.duration())
                        + (silences.size() == 1 ? "" : ", " + silences.size() + " times")
                        + (longest.certain()
                                ? ""
                                : "; it may be either a real pause or a jump of the capturing host's clock"));
    }

    /** A silence so long that it ended one connection, whose packets then went on as the next. */
    static void judgeResumption(EndedConnection earlier, EndedConnection later, Reporter reporter) {
        long silence = later.start() - earlier.end();
        if (earlier.closedBy() == null && silence > ConnectionIntake.OPEN_IDLE) {
            reporter.report(
                    Code.SILENCE,
                    Severity.WARNING,
                    later.first(),
                    "the capture holds nothing of this connection for " + Reporter.duration(silence)
                            + ", which may be a real pause, a break in the capture or a jump of the capturing host's clock; later packets count as a new connection, number "
                            + later.id());
        }
    }

    void judgeClock() {
        TapFaults faults = connection.tapFaults();
        if (faults.stepCount() == 0) {
            return;
        }
        Evidence evidence = new Evidence();
        faults.steps().forEach(step -> evidence.add(step.packet(), step.time()));
        TapFaults.ClockStep first = faults.steps().get(0);
        reporter.report(
                Code.CLOCK_STEP,
                Severity.WARNING,
                evidence,
                "the capturing host's clock jumped " + (first.size() < 0 ? "back" : "forward") + " by "
                        + Reporter.duration(Math.abs(first.size())) + " at packet " + first.packet()
                        + (faults.stepCount() == 1 ? "" : ", and " + Units.count(faults.stepCount() - 1, "more time"))
                        + "; the times shown are corrected for that");
    }

    void judgeTaps() {
        TapFaults faults = connection.tapFaults();
        if (faults.repeatOf() != 0) {
            reporter.report(
                    Code.SECOND_TAP,
                    Severity.WARNING,
                    Evidence.of(connection.firstPacket(), connection.startTime())
                            .lastingUntil(connection.endTime()),
                    "the capture holds connection " + faults.repeatOf()
                            + " a second time, from its first packets on; both copies are counted, so totals are too high");
        }
        if (faults.copies() > 0) {
            reporter.report(
                    Code.SECOND_TAP,
                    Severity.WARNING,
                    Evidence.of(faults.firstCopy(), faults.firstCopyTime()).lastingUntil(connection.endTime()),
                    "the capture holds "
                            + (faults.taps() == 2
                                    ? Units.count(faults.copies(), "packet") + " twice"
                                    : "its packets " + faults.taps() + " times each")
                            + (faults.meanOffset().isEmpty()
                                    ? ""
                                    : String.format(
                                            Locale.ROOT,
                                            ", %.2f ms apart",
                                            faults.meanOffset().getAsLong() / 1e6))
                            + (faults.otherAddresses() == null
                                    ? ""
                                    : ", also as " + faults.otherAddresses() + " across a NAT")
                            + "; each packet is counted once");
        }
    }

    boolean isOneSided() {
        return Stream.of(Direction.values())
                .anyMatch(direction -> connection.counts(direction).get(Counter.DATA_PACKETS) == 0);
    }

    private static Evidence ends(List<Gap> gaps) {
        Evidence evidence = new Evidence();
        gaps.forEach(gap -> evidence.add(gap.fromPacket(), gap.from()).add(gap.toPacket(), gap.to()));
        return evidence;
    }
}
