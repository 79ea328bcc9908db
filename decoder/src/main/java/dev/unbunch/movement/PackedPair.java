package dev.unbunch.movement;

import dev.unbunch.codec.PackedMoves;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Connection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Finds which of one actor's calls are the packed move and its answer. Without names, they are the two whose times rise with
 * the capture's clock and stand bit for bit in both. Calls are held until that is known, so that none is lost.
 */
final class PackedPair {
    private static final int UNKNOWN = -1;
    private static final int PROOFS = 3;

    /** Some eight seconds of play. An actor whose client sends nothing of this shape keeps only a few. */
    private static final int MAX_HELD = 512;

    private static final int MAX_HELD_ANSWERS = 8;

    /** The most bits that a game is looked for to have put in front of an answer. */
    private static final int MAX_ANSWER_PREFIX = 64;

    /** How far the two clocks may part between two answers, in seconds, beside a factor of two. */
    private static final double JITTER = 0.25;

    private final Connection connection;
    private final Consumer<MoveCall> out;
    private final Deque<PackedCall> held = new ArrayDeque<>();
    private int moveIndex = UNKNOWN;
    private int answerIndex = UNKNOWN;
    private int answerStart;
    private boolean clientSends;

    PackedPair(Connection connection, Consumer<MoveCall> out) {
        this.connection = connection;
        this.out = out;
    }

    int held() {
        return held.size();
    }

    boolean claims(Direction direction, int index) {
        return index == (direction.fromServer() ? answerIndex : moveIndex);
    }

    void add(PackedCall call) {
        clientSends |= !call.fromServer();
        if (call.name() != null && !call.fromServer()) {
            moveIndex = call.index();
        } else if (call.name() != null && call.exact()) {
            answerIndex = call.index();
        }
        held.add(call);
        if (!isKnown() && call.fromServer() && clientSends) {
            search(call.index());
        }
        release(isKnown() ? 0 : clientSends ? MAX_HELD : MAX_HELD_ANSWERS);
    }

    private boolean isKnown() {
        return moveIndex != UNKNOWN && answerIndex != UNKNOWN;
    }

    /** Passes on all but the latest calls, as far as they are known to be moves or answers. */
    void release(int kept) {
        while (held.size() > kept) {
            PackedCall call = held.remove();
            if (claims(call.arrival().direction(), call.index())) {
                MoveCall read = call.fromServer()
                        ? call.asAnswer(answerStart, connection.profile())
                        : call.asMove(connection.profile());
                if (read != null) {
                    out.accept(read);
                }
            }
        }
    }

    private void search(int index) {
        List<PackedCall> answers = new ArrayList<>();
        for (Iterator<PackedCall> newest = held.descendingIterator(); newest.hasNext() && answers.size() < PROOFS; ) {
            PackedCall call = newest.next();
            if (call.fromServer() && call.index() == index) {
                answers.add(0, call);
            }
        }
        int shortest = answers.stream()
                .mapToInt(answer -> answer.inside().length())
                .min()
                .orElse(0);
        for (int start = 0;
                answers.size() == PROOFS && start <= Math.min(MAX_ANSWER_PREFIX, shortest - PackedCall.SHORTEST);
                start++) {
            int quoted = keepsTime(answers, start + 1) ? quotedIndex(answers, start + 1) : UNKNOWN;
            if (quoted != UNKNOWN) {
                moveIndex = quoted;
                answerIndex = index;
                answerStart = start;
                return;
            }
        }
    }

    private static boolean keepsTime(List<PackedCall> answers, int offset) {
        for (int i = 1; i < answers.size(); i++) {
            float before = PackedCall.timeAt(answers.get(i - 1).inside(), offset);
            float time = PackedCall.timeAt(answers.get(i).inside(), offset);
            double elapsed = (answers.get(i).arrival().time()
                            - answers.get(i - 1).arrival().time())
                    / 1e9;
            if (!PackedMoves.isTime(before)
                    || !(time > before)
                    || time - before > 2 * elapsed + JITTER
                    || time - before < elapsed / 2 - JITTER) {
                return false;
            }
        }
        return true;
    }

    /** The one call of the client's that holds each answer's time. */
    private int quotedIndex(List<PackedCall> answers, int offset) {
        Set<Integer> indexes = new HashSet<>();
        for (PackedCall answer : answers) {
            float time = PackedCall.timeAt(answer.inside(), offset);
            indexes.add(held.stream()
                    .filter(call -> !call.fromServer() && PackedCall.find(call.inside(), time) >= 0)
                    .map(PackedCall::index)
                    .findFirst()
                    .orElse(UNKNOWN));
        }
        return indexes.size() == 1 ? indexes.iterator().next() : UNKNOWN;
    }
}
