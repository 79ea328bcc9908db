package dev.unbunch.layout;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.WireException;
import dev.unbunch.schema.Movement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Infers one class's movement precision, which is never sent. A wrong rotator width breaks the framing, and a wrong
 * scale puts an actor that has just spawned far from where it did. Before network version 23 a wrong scale can break
 * the framing too, and only that shows the velocity's. So the velocity is taken to be whole until no such precision fits.
 */
public final class MovementGuess {
    /** Nearer to the origin than this, all scales give much the same place. */
    private static final double TELLING_DISTANCE = 200;

    /** Once the scale is known, this many updates may rule out a rotator width before the default is taken. */
    private static final int MAX_UNDECIDED = 64;

    private static final List<Movement.Precision> WHOLE_FIRST = inOrder(1, 100, 10);
    private static final List<Movement.Precision> HUNDREDTHS_FIRST = inOrder(100, 1, 10);

    private static final List<Integer> VELOCITY_SCALES = List.of(1, 10, 100);

    /** Whether each value has a size, which a wrong precision rarely meets. */
    private final boolean sized;

    private List<Movement.Precision> candidates;
    private boolean scaleKnown;
    private int undecided;
    private int revision;

    public MovementGuess() {
        this(1);
    }

    /** {@code likelyScale} is 1, or 100 for a pawn. */
    public MovementGuess(int likelyScale) {
        this(likelyScale, false);
    }

    private MovementGuess(int likelyScale, boolean sized) {
        this.sized = sized;
        candidates = likelyScale == 1 ? WHOLE_FIRST : HUNDREDTHS_FIRST;
    }

    /** One that knows as much, and learns apart from this one. */
    MovementGuess copy() {
        MovementGuess copy = new MovementGuess(1, sized);
        copy.candidates = candidates;
        copy.scaleKnown = scaleKnown;
        return copy;
    }

    /** Grows whenever a reading changes what is possible. */
    int revision() {
        return revision;
    }

    /** For a recording, whose reader fails unless a value ends with its size. */
    public static MovementGuess ofSizedValues(int likelyScale) {
        return new MovementGuess(likelyScale, true);
    }

    private static List<Movement.Precision> inOrder(Integer... scales) {
        return Stream.of(Rotator.BYTE, Rotator.SHORT)
                .flatMap(rotation -> Stream.of(scales).map(scale -> new Movement.Precision(scale, 1, rotation)))
                .toList();
    }

    /**
     * Reads something in each precision that is still possible, and returns the likeliest reading.
     *
     * @param spawn where the actor spawned, if it is known
     * @param justSpawned whether it can hardly have moved since
     * @throws WireException if it cannot be read in any
     */
    public <T> T read(
            Function<Movement.Precision, T> reader,
            Function<T, @Nullable Movement> movementOf,
            @Nullable Vector spawn,
            boolean justSpawned) {
        try {
            return choose(candidates, reader, movementOf, spawn, justSpawned);
        } catch (WireException e) {
            try {
                return choose(alternatives(), reader, movementOf, spawn, justSpawned);
            } catch (WireException again) {
                throw e;
            }
        }
    }

    /** The candidates with every scale of velocity. Sized values may also overturn the rotator that was assumed. */
    private List<Movement.Precision> alternatives() {
        Set<Movement.Precision> others = new LinkedHashSet<>();
        for (boolean otherRotator : sized ? List.of(false, true) : List.of(false)) {
            for (int velocity : VELOCITY_SCALES) {
                for (Movement.Precision precision : candidates) {
                    int width = precision.rotationWidth();
                    int other = width == Rotator.BYTE ? Rotator.SHORT : Rotator.BYTE;
                    others.add(
                            new Movement.Precision(precision.locationScale(), velocity, otherRotator ? other : width));
                }
            }
        }
        return List.copyOf(others);
    }

    private <T> T choose(
            List<Movement.Precision> possible,
            Function<Movement.Precision, T> reader,
            Function<T, @Nullable Movement> movementOf,
            @Nullable Vector spawn,
            boolean justSpawned) {
        if (possible.size() == 1) {
            return reader.apply(possible.get(0));
        }
        List<Movement.Precision> left = null;
        WireException failure = null;
        boolean judged = !scaleKnown && spawn != null && spawn.distanceTo(Vector.ZERO) > TELLING_DISTANCE;
        T best = null;
        int bestPlace = 0;
        double leastError = 0;
        for (int i = 0; i < possible.size(); i++) {
            T reading;
            try {
                reading = reader.apply(possible.get(i));
            } catch (WireException e) {
                failure = failure == null ? e : failure;
                continue;
            }
            Movement movement = movementOf.apply(reading);
            if (movement == null) {
                return reading;
            }
            left = left == null ? new ArrayList<>(possible.size()) : left;
            double error = judged ? movement.location().distanceTo(requireNonNull(spawn)) : 0;
            if (best == null || Double.compare(error, leastError) < 0) {
                best = reading;
                bestPlace = left.size();
                leastError = error;
            }
            left.add(possible.get(i));
        }
        if (left == null) {
            throw requireNonNull(failure);
        }
        keep(
                left,
                left.get(bestPlace),
                judged && justSpawned && leastError < requireNonNull(spawn).distanceTo(Vector.ZERO) / 3);
        return requireNonNull(best);
    }

    private void keep(List<Movement.Precision> readable, Movement.Precision best, boolean showsScale) {
        if (showsScale) {
            scaleKnown = true;
            readable.removeIf(precision -> precision.locationScale() != best.locationScale());
        }
        List<Movement.Precision> left = scaleKnown && ++undecided > MAX_UNDECIDED ? List.of(best) : readable;
        if (showsScale || !left.equals(candidates)) {
            candidates = left;
            revision++;
        }
    }

    /** The precision, once a spawn has shown its scale. */
    public Movement.@Nullable Precision settled() {
        return scaleKnown ? candidates.get(0) : null;
    }
}
