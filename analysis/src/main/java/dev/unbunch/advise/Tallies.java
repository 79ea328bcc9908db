package dev.unbunch.advise;

import dev.unbunch.session.Connection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** One connection's tallies. */
final class Tallies {
    static final int MAX_SUBJECTS = 4096;
    private static final long JOIN_NANOS = 10_000_000_000L;

    private final Connection connection;
    private final Map<Subject, Tally> bySubject = new HashMap<>();
    private long firstBunch = Long.MAX_VALUE;

    Tallies(Connection connection) {
        this.connection = connection;
    }

    /** Whether what happens at that time is counted. */
    boolean counts(long time) {
        return connection.window().contains(time);
    }

    /** Comes for every bunch, before any rule sees it. */
    void note(SentBunch bunch) {
        firstBunch = Math.min(firstBunch, bunch.time());
    }

    /** Whether a bunch opens an actor for a player who is joining. That is paid once, and is no rate. */
    boolean isInitialState(SentBunch bunch) {

        return bunch.opens && bunch.time() - firstBunch < JOIN_NANOS;
    }

    /** The subject's tally. For a time that is not counted it is a spare one, so a rule keeps its state all the same. */
    <T extends Tally> T of(long time, Subject subject, Supplier<T> fresh) {
        return counts(time) ? of(subject, fresh) : fresh.get();
    }

    @SuppressWarnings("unchecked") // Each kind of waste has one kind of tally.
    <T extends Tally> T of(Subject subject, Supplier<T> fresh) {
        T tally = (T) bySubject.get(subject);
        if (tally == null) {
            tally = fresh.get();
            if (bySubject.size() < MAX_SUBJECTS) {
                bySubject.put(subject, tally);
            }
        }
        return tally;
    }

    Map<Subject, Tally> all() {
        return bySubject;
    }
}
