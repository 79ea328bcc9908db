package dev.unbunch.advise;

import dev.unbunch.session.Actor;

/** A reliable RPC of the game's own that is called about every tick. */
final class ReliableSpam implements Rule {
    private static final class Calls {
        final Pace pace = new Pace(Pace.EVERY_TICK, 10);
        long lastPacket = -1;
        boolean fast;
    }

    private final Tallies tallies;
    private final MemberStates<Calls> calls = new MemberStates<>(Calls::new);

    ReliableSpam(Tallies tallies) {
        this.tallies = tallies;
    }

    @Override
    public void bunch(SentBunch bunch) {
        // An unreliable call can ride in a reliable bunch, but only a reliable one is given such a bunch to itself.
        SentMember call = bunch.isReliable ? bunch.soleGameCall() : null;
        if (call == null) {
            return;
        }
        Calls earlier = calls.of(bunch.actor, call);
        // Many calls in one packet are a burst, and not a stream.
        if (bunch.arrival.number() != earlier.lastPacket) {
            earlier.lastPacket = bunch.arrival.number();
            earlier.fast = earlier.pace.keptUp(bunch.time());
        }
        Found found = tallies.of(bunch.time(), call.subject(Waste.RELIABLE_SPAM), Found::new);
        found.seen++;
        if (earlier.fast) {
            found.save(bunch.makeUnreliable());
        }
    }

    @Override
    public void ended(Actor actor) {
        calls.forget(actor);
    }

    private static final class Found extends Tally {
        @Override
        Advice advice(Subject subject, Span span) {
            return new Advice(
                    saved,
                    "It is reliable, and called about every tick. One lost packet holds up all later calls, and a long loss overflows the reliable buffer and disconnects the player.",
                    share("call") + " came at " + Pace.EVERY_TICK + " a second or more on one actor.",
                    "Mark the UFUNCTION Unreliable if the next call supersedes it, or replicate the state as a property.");
        }
    }
}
