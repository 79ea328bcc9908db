package dev.unbunch.movement;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.Field;
import dev.unbunch.schema.MoveRole;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.Move;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.session.SessionListener;
import dev.unbunch.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks the calls of character movement out of one connection's content blocks, and counts and reports them. */
public final class MoveFinder {
    /** A client moves one pawn at a time, or a few in split screen. The others are those that it has left. */
    private static final int MAX_PAWNS = 16;

    /** Roughly the bytes of a call that is held. */
    private static final int CALL_BYTES = 200;

    private record Pawn(PackedPair pair, SavedMoves moves) {
        void finish() {
            pair.release(0);
            moves.finish();
        }
    }

    private final Connection connection;
    private final SessionListener listener;

    /** The one that was heard of last comes last. */
    private final Map<Actor, Pawn> pawns = new LinkedHashMap<>(2, 0.75f, true);

    public MoveFinder(Connection connection, SessionListener listener) {
        this.connection = connection;
        this.listener = listener;
    }

    public long weight() {
        if (pawns.isEmpty()) {
            return 0;
        }
        long calls = 0;
        for (Pawn pawn : pawns.values()) {
            calls += pawn.pair.held() + pawn.moves.size();
        }
        return calls * CALL_BYTES;
    }

    /** Whether {@link #block} may find a move or an answer in it. Few blocks get past this. */
    public static boolean mayHoldMoves(
            ContentBlock block, boolean reliable, BlockReading.FieldValue[] fields, Map<String, MoveRole> declared) {
        for (BlockReading.FieldValue sent : fields) {
            if (NamedCalls.mayBeOne(sent, declared) || PackedCall.hasShape(sent.bits(), 0)) {
                return true;
            }
        }
        return !reliable && !block.hasProperties() && PackedCall.indexWidthAlone(block.payload()) > 0;
    }

    /** {@code fields} are the block's calls as far as its class frames them. The blocks of one actor must come in order. */
    public void block(
            Arrival arrival,
            ReplicatedObject object,
            ContentBlock block,
            boolean reliable,
            BlockReading.FieldValue[] fields,
            Map<String, MoveRole> declared) {
        Actor actor = object.actor();
        if (actor == null || !mayHoldMoves(block, reliable, fields, declared)) {
            return;
        }
        PackedCall alone = reliable || block.hasProperties() ? null : PackedCall.alone(arrival, block.payload());
        Pawn known = alone == null ? null : pawns.get(actor);
        boolean found = false;
        // Once the pair is known by its shape, a name that the class has guessed at that index counts for less.
        boolean claimed = known != null
                && known.pair.claims(arrival.direction(), requireNonNull(alone).index());
        for (BlockReading.FieldValue sent : fields) {
            MoveCall named = claimed ? null : NamedCalls.read(connection, arrival, object.label(), sent, declared);
            PackedCall packed = named == null ? packed(arrival, sent) : null;
            if (named != null) {
                pawn(actor).moves.add(named);
                found = true;
            } else if (packed != null && (packed.name() != null || (alone == null && !reliable))) {
                pawn(actor).pair.add(packed);
                found = true;
            }
        }
        if (!found && alone != null) {
            pawn(actor).pair.add(alone);
        }
    }

    private static @Nullable PackedCall packed(Arrival arrival, BlockReading.FieldValue sent) {
        if (!PackedCall.hasShape(sent.bits(), 0)) {
            return null;
        }
        Field field = sent.field();
        Value value = sent.value();
        String stock = arrival.direction().fromServer() ? PackedCall.ANSWER : PackedCall.MOVE;
        boolean named = field != null && field.name().equals(stock);
        return new PackedCall(
                arrival,
                sent.index(),
                named ? stock : null,
                named && value != null && value.unreadBits() == 0,
                PackedCall.insideOf(sent.bits(), 0));
    }

    private Pawn pawn(Actor actor) {
        Pawn pawn = pawns.get(actor);
        if (pawn == null) {
            if (pawns.size() == MAX_PAWNS) {
                requireNonNull(pawns.remove(pawns.keySet().iterator().next())).finish();
            }
            SavedMoves moves = new SavedMoves(connection, actor, this::report);
            pawn = new Pawn(new PackedPair(connection, moves::add), moves);
            pawns.put(actor, pawn);
        }
        return pawn;
    }

    private void report(Move move) {
        Counts counts = connection.counts(move.arrival());
        counts.increment(
                switch (move.kind()) {
                    case MOVE -> Counter.MOVES;
                    case ACK -> Counter.MOVE_ACKS;
                    case CORRECTION -> Counter.CORRECTIONS;
                });
        counts.add(Counter.GUESSED_MOVES, move.guessed() ? 1 : 0);
        listener.moved(connection, move);
    }

    /** Reports what is still held, at the connection's end. */
    public void finish(Map<String, MoveRole> declared) {
        if (!declared.isEmpty()
                && declared.values().stream().noneMatch(role -> role.kind() == MoveRole.Kind.CORRECTION)) {
            connection.classNotes().noteNoCorrectionRole();
        }
        declared.keySet().forEach(key -> connection.classNotes().noteMoveRole(key, MoveRole.Fit.NEVER_CALLED));
        pawns.values().forEach(Pawn::finish);
        pawns.clear();
    }
}
