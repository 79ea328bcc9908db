package dev.unbunch.advise;

import dev.unbunch.merge.Analysis;
import dev.unbunch.merge.Merger;
import dev.unbunch.merge.Totals;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.SessionListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds what would save bandwidth in one session. */
public final class Adviser implements Analysis {
    /** Below these, a piece of advice is minor. */
    private static final double NOTABLE_BYTES = 5;

    private static final double NOTABLE_CHANNELS = 3;

    /** Below this it is left out. */
    private static final double LEAST = 0.05;

    private final String session;
    private final Totals<Subject, Tally> totals = new Totals<>(4 * Tallies.MAX_SUBJECTS, Tally::plus);
    private long playerNanos;
    private long gameNanos;
    private long captureNanos;

    public Adviser(String session) {
        this.session = session;
    }

    @Override
    public SessionListener follow(Connection connection, Merger merger) {
        Tallies tallies = new Tallies(connection);

        GameClock clock = new GameClock();
        // The order in which they claim bits: first what need not be sent, then headers, then smaller encodings.
        List<Rule> rules = List.of(
                new Unchanged(connection, tallies),
                new UpdateRate(tallies),
                new WholeArray(tallies),
                new ReliableSpam(tallies),
                new Overhead(tallies),
                new RepeatedText(tallies),
                new Quantize(tallies),
                clock);
        SessionListener all = new BunchFeed(rules, new Dormancy(connection, tallies), tallies);
        for (Rule rule : rules) {
            all = rule.listener().equals(SessionListener.NONE) ? all : all.andThen(rule.listener());
        }
        return all.andThen(new SessionListener() {
            @Override
            public void connectionEnded(Connection ended) {
                // A connection that shows no actors, such as an encrypted one, or none of their values, as under Iris,
                // would only dilute the rates.
                if (ended.total(Counter.CONTENT_BLOCKS) > 0 && ended.total(Counter.IRIS_BUNCHES) == 0) {
                    long nanos = Math.round(ended.secondsCounted() * 1e9);
                    Map<Subject, Tally> found = tallies.all();
                    merger.execute(() -> add(found, nanos, clock));
                }
            }
        });
    }

    private void add(Map<Subject, Tally> tallies, long nanos, GameClock clock) {
        gameNanos += clock.gameNanos;
        captureNanos += clock.captureNanos;
        playerNanos += nanos;
        tallies.forEach(totals::add);
    }

    /** Once the session is decoded: the advice, largest first. */
    public List<Saving> savings() {
        double seconds = playerNanos / 1e9;
        Span span = Span.of(seconds, gameNanos, captureNanos);
        List<Saving> savings = new ArrayList<>();
        totals.byKey().forEach((subject, tally) -> {
            Tally.Advice advice = seconds > 0 && tally.wasteful > 0 ? tally.advice(subject, span) : null;
            double bytes = advice == null ? 0 : advice.bits() / 8.0 / seconds;
            Double channels = advice == null ? null : advice.channels();
            if (advice != null && (channels == null ? bytes : channels) >= LEAST) {
                savings.add(new Saving(
                        session,
                        subject.waste().code,
                        subject.className().isEmpty() ? null : subject.className(),
                        subject.member().isEmpty() ? null : subject.member(),
                        rounded(bytes),
                        channels == null ? null : rounded(channels),
                        channels == null ? bytes < NOTABLE_BYTES : channels < NOTABLE_CHANNELS,
                        advice.message(),
                        advice.evidence(),
                        advice.setting()));
            }
        });
        savings.sort(Saving.LARGEST_FIRST);
        return savings;
    }

    private static double rounded(double value) {
        return Math.round(value * 100) / 100.0;
    }
}
