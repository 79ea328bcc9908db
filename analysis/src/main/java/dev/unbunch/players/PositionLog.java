package dev.unbunch.players;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives each position of one connection its player's name. One that has none waits, since names often come later. */
public final class PositionLog {
    private static final long WAIT_NANOS = 15_000_000_000L;
    private static final int MAX_WAITING = 1 << 14;

    /** {@code state} is the pawn's player state at that moment, or null if it had not had one yet. */
    private record Waiting(
            Body body, Position position, @Nullable Long state) {}

    private final Roster roster = new Roster(this::add);
    private final Deque<Waiting> waiting = new ArrayDeque<>();
    private final Consumer<Position> positions;

    public PositionLog(Consumer<Position> positions) {
        this.positions = positions;
    }

    /** The listener that feeds it. */
    public Roster roster() {
        return roster;
    }

    private void add(Body body, Position position) {
        PlayerState player = body.role == Role.CONTROLLER ? null : roster.player(body.state);
        if (player != null && player.name() != null) {
            positions.accept(position.of(player.name()));
        } else {
            waiting.add(new Waiting(body, position, body.state == 0 && body.firstState == 0 ? null : body.state));
        }
        long due = position.arrival().time() - WAIT_NANOS;
        while (waiting.size() > MAX_WAITING
                || (!waiting.isEmpty() && waiting.element().position.arrival().time() < due)) {
            release(waiting.remove());
        }
    }

    private void release(Waiting late) {
        PlayerState player = late.body.role == Role.CONTROLLER
                ? null
                : roster.player(late.state == null ? late.body.firstState : late.state);
        positions.accept(late.position.of(player == null ? null : player.firstName()));
    }

    /** Passes on the positions that still wait. */
    public void finish() {
        waiting.forEach(this::release);
        waiting.clear();
    }
}
