package dev.unbunch.table;

import dev.unbunch.actor.Spawn;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.SessionListener;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives each life of one connection's actors its time dormant afterwards, and adds the lives up by class. */
final class ActorLedger implements SessionListener {
    private static final int MAX_DORMANT = 1 << 14;
    private static final int MAX_CLASSES = 10_000;

    /** The times are in seconds. */
    record Life(Actor actor, double open, double dormant) {}

    /** The lives of one class. */
    static final class Tally {
        final @Nullable String name;
        final Arrival start;
        final Map<CloseReason, Long> closes = new HashMap<>();
        long opens;
        long updates;
        long bits;
        long clientBits;
        long gaps;
        double gapSeconds;
        double longestGap;
        double open;
        double dormant;

        Tally(@Nullable String name, Arrival start) {
            this.name = name;
            this.start = start;
        }
    }

    private final Consumer<Life> lives;
    private final Consumer<Tally> classes;
    private final Map<Long, Actor> dormant = new LinkedHashMap<>();
    private final Map<String, Tally> tallies = new TreeMap<>();

    ActorLedger(Consumer<Life> lives, Consumer<Tally> classes) {
        this.lives = lives;
        this.classes = classes;
    }

    @Override
    public void actorOpened(Connection connection, Actor actor) {
        Spawn spawn = actor.spawn();
        Actor woken = spawn == null ? null : dormant.remove(spawn.actor());
        if (woken != null) {
            finish(connection, woken, actor.start().time());
        }
    }

    @Override
    public void actorEnded(Connection connection, Actor actor) {
        Spawn spawn = actor.spawn();
        if (spawn == null
                || !CloseReason.DORMANCY.equals(actor.closeReason())
                || dormant.size() == MAX_DORMANT
                || dormant.putIfAbsent(spawn.actor(), actor) != null) {
            finish(connection, actor, Long.MIN_VALUE);
        }
    }

    private void finish(Connection connection, Actor actor, long wokenAt) {
        Arrival close = actor.closedAt();
        if (!connection.isInWindow(actor)
                && (close == null || !connection.window().overlaps(close.time(), wokenAt))) {
            return;
        }
        Life life = new Life(
                actor,
                connection.secondsOpen(actor),
                close == null || wokenAt < close.time() ? 0 : (wokenAt - close.time()) / 1e9);
        lives.accept(life);
        String label = connection.labelOf(actor);
        String name = label == null || tallies.size() < MAX_CLASSES || tallies.containsKey(label) ? label : "(others)";
        Tally tally = tallies.computeIfAbsent(Objects.toString(name, ""), unused -> new Tally(name, actor.start()));
        tally.opens += connection.window().contains(actor.start().time()) ? 1 : 0;
        tally.updates += actor.updates();
        tally.bits += actor.bits();
        tally.clientBits += actor.clientBits();
        tally.open += life.open;
        tally.dormant += life.dormant;
        if (actor.allUpdates() > 1) {
            tally.gaps += actor.allUpdates() - 1;
            tally.gapSeconds += (actor.lastUpdate() - actor.start().time()) / 1e9;
            tally.longestGap = Math.max(tally.longestGap, actor.longestGap() / 1e9);
        }
        CloseReason reason = actor.closeReason();
        if (reason != null) {
            tally.closes.merge(reason, 1L, Long::sum);
        }
    }

    @Override
    public void connectionEnded(Connection connection) {
        dormant.values().forEach(actor -> finish(connection, actor, connection.endTime()));
        tallies.values().forEach(classes);
    }
}
