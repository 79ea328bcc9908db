package dev.unbunch.advise;

import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.value.Value;

/** A property that is sent again with the same bits, or that flaps between two values. */
final class Unchanged implements Rule {
    /** A property is wasteful once it has been repeated this often, and in at least one update in as many. */
    private static final int REPEATS = 4;

    /** Flapping is this many returns in a row to the value before last, each within this time. No player's input does that. */
    private static final int FLAPS = 6;

    private static final long FLAP_NANOS = 150_000_000;

    private static final class History {
        long last;
        long beforeLast;
        long time;
        long timeBefore;
        long losses;
        long updates;
        long repeats;
        int flaps;
    }

    private final Connection connection;
    private final Tallies tallies;
    private final MemberStates<History> histories = new MemberStates<>(History::new);

    Unchanged(Connection connection, Tallies tallies) {
        this.connection = connection;
        this.tallies = tallies;
    }

    @Override
    public void bunch(SentBunch bunch) {
        if (bunch.opens) {
            return;
        }

        for (int i = 0; i < bunch.members.size(); i++) {
            SentMember member = bunch.members.get(i);
            // Of the engine's own properties, only the movement is the game's doing.
            if (member.isWholeValue() && (!member.isStock || member.value instanceof Value.Move)) {
                Counts counts = connection.counts(bunch.arrival.direction());
                note(bunch, member, histories.of(bunch.actor, member), Counter.sum(Counter.LOST, counts::get));
            }
        }
    }

    private void note(SentBunch bunch, SentMember member, History history, long losses) {
        long value = member.encoded.fingerprint();
        boolean same = history.updates > 0 && value == history.last;
        boolean back = history.updates > 1
                && !same
                && value == history.beforeLast
                && bunch.time() - history.timeBefore <= FLAP_NANOS;
        // After a loss the engine rightly sends a value again.
        boolean repeated = same && losses == history.losses;
        history.updates++;
        history.repeats += repeated ? 1 : 0;
        history.flaps = back ? history.flaps + 1 : 0;
        history.beforeLast = history.last;
        history.last = value;
        history.timeBefore = history.time;
        history.time = bunch.time();
        history.losses = losses;

        boolean isMovement = member.value instanceof Value.Move;
        if (same && isMovement && bunch.isNamedForm) {
            // Real recordings repeat even a stale movement on every frame. That is taken for the recorder's doing.
            member.drop();
            return;
        }
        Found repeats = tallies.of(
                bunch.time(), member.subject(Waste.SAME_VALUE), () -> new Found(isMovement, bunch.isNamedForm));
        Found flaps = tallies.of(
                bunch.time(), member.subject(Waste.FLAPPING), () -> new Found(isMovement, bunch.isNamedForm));
        repeats.seen++;
        flaps.seen++;
        if (repeated && history.repeats >= REPEATS && history.repeats * REPEATS >= history.updates) {
            repeats.save(member.drop());
        } else if (history.flaps >= FLAPS) {
            flaps.save(member.drop());
        }
    }

    @Override
    public void ended(Actor actor) {
        histories.forget(actor);
    }

    private static final class Found extends Tally {
        private final boolean isMovement;

        private final boolean isRecorded;

        Found(boolean isMovement, boolean isRecorded) {
            this.isRecorded = isRecorded;
            this.isMovement = isMovement;
        }

        @Override
        Advice advice(Subject subject, Span span) {
            if (subject.waste() == Waste.FLAPPING) {
                return new Advice(
                        saved,
                        "It flaps between two values from one update to the next.",
                        share("update") + " went back to the value before last.",
                        "Find the two pieces of code that overwrite each other, or give the threshold that sets it some hysteresis.");
            }
            return new Advice(
                    saved,
                    "It is sent again with the value that the client already has.",
                    share("update") + " had the same bits as the one before"
                            + (isRecorded
                                    ? ". A client that records can cause this itself, so confirm it on a capture."
                                    : ", with no packet lost between them."),
                    isMovement
                            ? "The actor moves by less than the precision that is sent. Let it come to rest (StopMovementImmediately, or put its body to sleep), or call SetReplicateMovement(false) while it rests."
                            : "It changes by less than the precision that is sent, or is changed and changed back. Round it to the precision that is sent before assigning it, and assign it only if it differs.");
        }
    }
}
