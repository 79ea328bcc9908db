package dev.unbunch.movement;

import static java.util.Objects.requireNonNull;

import dev.unbunch.schema.MoveRole;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Move;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One pawn's moves that wait for an answer, as its client keeps them. An answer quotes a move's time. That pairs the two, and
 * shows where the stock fields begin in a move that has the game's own in front.
 */
final class SavedMoves {
    private static final int MAX_SAVED = 256;

    /** After so many answers that quote the same offset, the other moves are read there too. */
    private static final int STEADY = 3;

    /** A time that is read there must be this close to what the last answered move suggests, in seconds. */
    private static final double DRIFT = 0.5;

    private static final int MAX_EARLY = 8;

    private static final class Saved {
        MoveCall call;
        final int unanswered;
        boolean reported;

        Saved(MoveCall call, int unanswered) {
            this.call = call;
            this.unanswered = unanswered;
        }
    }

    private final Connection connection;
    private final Actor actor;
    private final Consumer<Move> out;
    private final Deque<Saved> saved = new ArrayDeque<>();
    /** Answers whose move has not been seen. Where two taps were merged, it may still come. */
    private final Deque<MoveCall> early = new ArrayDeque<>();

    private boolean answered;
    private int sinceAnswer;
    private @Nullable MoveCall lastAnswered;
    private int offset;
    private int sameOffset;

    SavedMoves(Connection connection, Actor actor, Consumer<Move> out) {
        this.connection = connection;
        this.actor = actor;
        this.out = out;
    }

    int size() {
        return saved.size();
    }

    void add(MoveCall call) {
        if (call.kind() != MoveRole.Kind.MOVE) {
            answer(call);
            return;
        }
        // With no answer so far, the game may answer in a way that is not known.
        Saved move = new Saved(call.time() == null ? atSteadyOffset(call) : call, answered ? ++sinceAnswer : 0);
        saved.add(move);
        if (move.call.time() != null) {
            report(move);
        }
        early.removeIf(this::pair);
        forget(MAX_SAVED);
    }

    private MoveCall atSteadyOffset(MoveCall move) {
        MoveCall last = lastAnswered;
        if (sameOffset < STEADY
                || last == null
                || offset + Float.SIZE > move.packed().length()) {
            return move;
        }
        float time = PackedCall.timeAt(move.packed(), offset);
        double expected = requireNonNull(last.time())
                + (move.arrival().time() - last.arrival().time()) / 1e9;
        return time > last.time() && Math.abs(time - expected) < DRIFT
                ? move.at(time, PackedCall.placeOfMove(move.packed(), offset, connection.profile()))
                : move;
    }

    private void answer(MoveCall answer) {
        answered = true;
        if (!pair(answer)) {
            sinceAnswer = 0;
            early.add(answer);
        }
        if (early.size() > MAX_EARLY) {
            reportAnswer(early.remove(), null);
        }
    }

    private void reportAnswer(MoveCall answer, @Nullable Place moved) {
        Place place =
                answer.place() != null && moved != null ? PackedCall.settle(answer.place(), moved) : answer.place();
        out.accept(new Move(
                answer.arrival(),
                actor,
                answer.kind(),
                answer.name(),
                answer.time(),
                place == null ? null : place.inWorld(),
                place == null || moved == null ? null : place.distanceTo(moved),
                answer.guessed(),
                0));
    }

    /** If the move that an answer quotes is here, reports both and lets go of the moves before it. */
    private boolean pair(MoveCall answer) {
        Float time = answer.time();
        if (time == null) {
            return false;
        }
        int later = saved.size();
        for (Saved move : saved) {
            later--;
            boolean own = Objects.equals(move.call.time(), time);
            int found = own ? -1 : PackedCall.find(move.call.packed(), time);
            if (own || found >= 0) {
                // A call also repeats earlier moves, and the answer may be to one of those.
                MoveCall quoted = own
                        ? move.call
                        : move.call.at(time, PackedCall.placeOfMove(move.call.packed(), found, connection.profile()));
                if (move.call.time() == null) {
                    move.call = quoted;
                    sameOffset = found == offset ? sameOffset + 1 : 1;
                    offset = found;
                }
                report(move);
                lastAnswered = quoted;
                sinceAnswer = later;
                forget(later + 1);
                reportAnswer(answer, quoted.place());
                if (answer.declaredAs() != null) {
                    connection.classNotes().noteMoveRole(answer.declaredAs(), MoveRole.Fit.READ);
                }
                return true;
            }
        }
        return false;
    }

    /** Reports what still waits for its counterpart. */
    void finish() {
        forget(0);
        early.forEach(answer -> reportAnswer(answer, null));
    }

    private void forget(int kept) {
        while (saved.size() > kept) {
            report(saved.remove());
        }
    }

    private void report(Saved move) {
        if (!move.reported) {
            move.reported = true;
            MoveCall call = move.call;
            out.accept(new Move(
                    call.arrival(),
                    actor,
                    call.kind(),
                    call.name(),
                    call.time(),
                    call.place() == null ? null : call.place().inWorld(),
                    null,
                    call.guessed(),
                    move.unanswered));
        }
    }
}
