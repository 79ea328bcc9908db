package dev.unbunch.advise;

import dev.unbunch.bunch.CloseReason;
import dev.unbunch.players.Role;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.text.Units;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Actors that hold a channel and hardly change. They cost no bytes, but the server compares their properties for nothing. Unlike a {@link Rule}, this takes no bits off a bunch, and sees every one. */
final class Dormancy {
    /** An actor is idle if it was open for this many seconds, and for as many for each of its updates. */
    private static final int QUIET_SECONDS = 10;

    /** The engine looks after these itself. */
    private static final Set<String> MANAGED = Set.of("GameStateBase", "GameState", "WorldSettings");

    /** What is noted of one actor. */
    static final class Life {
        private String className = "";
        private long updates;
        private boolean isCalled;
    }

    private final Connection connection;
    private final Tallies tallies;

    private boolean sawDormancy;

    Dormancy(Connection connection, Tallies tallies) {
        this.connection = connection;
        this.tallies = tallies;
    }

    void bunch(SentBunch bunch, Life life) {
        life.className = bunch.className;
        if (!bunch.blocks.isEmpty()) {
            // A client needs an open channel to call the server.
            life.isCalled |= !bunch.arrival.direction().fromServer();
            life.updates += !bunch.opens && tallies.counts(bunch.time()) ? 1 : 0;
        }
    }

    void ended(Actor actor, Life life) {
        double seconds = connection.secondsOpen(actor);
        sawDormancy |= CloseReason.DORMANCY.equals(actor.closeReason());
        // One of the engine's recordings can keep open what is dormant on the wire.
        boolean shown = sawDormancy || connection.wireProfile() != null;
        if (!shown
                || seconds == 0
                || Role.of(actor) != Role.OTHER
                || MANAGED.contains(Objects.toString(actor.ancestor(), ""))
                || StockNames.of(connection.profile().release()).isClass(life.className)) {
            return;
        }
        Found found = tallies.of(new Subject(Waste.IDLE_CHANNEL, life.className, ""), Found::new);
        long millis = Math.round(seconds * 1000);
        found.seen++;
        found.openMillis += millis;
        found.isCalled |= life.isCalled;
        if (seconds >= QUIET_SECONDS * Math.max(1, life.updates) && !CloseReason.DORMANCY.equals(actor.closeReason())) {
            found.save(0);
            found.idleMillis += millis;
            found.updates += life.updates;
        }
    }

    private static final class Found extends Tally {
        long openMillis;
        long idleMillis;
        long updates;
        boolean isCalled;

        @Override
        Tally plus(Tally other) {
            if (other instanceof Found found) {
                openMillis += found.openMillis;
                idleMillis += found.idleMillis;
                updates += found.updates;
                isCalled |= found.isCalled;
            }
            return super.plus(other);
        }

        @Override
        @Nullable
        Advice advice(Subject subject, Span span) {
            double channels = idleMillis / 1000.0 / span.playerSeconds();
            return isCalled || 2 * idleMillis < openMillis
                    ? null
                    : new Advice(
                            0,
                            channels,
                            "Its actors hold channels and hardly change. Dormancy saves the server's time, not bytes: it stops comparing their properties for each player.",
                            share("channel") + " stayed open for " + Units.duration(idleMillis / 1000.0 / wasteful)
                                    + " on average, with " + Units.count(updates, "update") + " among them.",
                            "Set NetDormancy to DORM_DormantAll (DORM_Initial if it is placed in the level), and call FlushNetDormancy() before each change.");
        }
    }
}
