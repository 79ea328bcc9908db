package dev.unbunch.stock;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.Name;
import dev.unbunch.value.ArrayUpdate;
import dev.unbunch.value.FastArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Tells a value that a game would send from bits that merely parse. Any bit is a valid flag and most bytes are a valid
 * reference, so a wrong layout often reads a value or two without running off the end.
 *
 * @param objects null if the capture may lack exports
 * @param declared whether the values are a game's own, which may be the largest float, or an enum's flags combined
 */
record Plausibility(@Nullable GuidCache objects, boolean declared) {
    static final Plausibility OF_DECLARED = new Plausibility(null, true);
    private static final double SMALLEST = 1e-12;
    private static final double LARGEST = 1e12;

    Plausibility(@Nullable GuidCache objects) {
        this(objects, false);
    }

    /** What is wrong with the value, as the end of a sentence; null if nothing is. */
    @Nullable
    String doubt(Value value) {
        if (value instanceof Value.Float32 number) {
            return doubt(number.value(), Float.MIN_NORMAL);
        } else if (value instanceof Value.Float64 number) {
            return doubt(number.value(), Double.MIN_NORMAL);
        } else if (value instanceof Value.Text text) {
            return doubt(text.value());
        } else if (value instanceof Value.Named name) {
            return name.name() instanceof Name.Spelled spelled ? doubt(spelled.text()) : null;
        } else if (value instanceof Value.Enumerated entry) {
            return entry.label() == null && !declared ? "holds " + entry.number() + ", which its enum lacks" : null;
        } else if (value instanceof Value.Reference reference) {
            long guid = reference.guid();
            boolean unknown =
                    objects != null && guid != ObjectRef.UNASSIGNED && guid % 2 != 0 && objects.get(guid) == null;
            return unknown ? "names an object that was never exported" : null;
        } else if (value instanceof Value.Point point) {
            return doubt(point.vector());
        } else if (value instanceof Value.Move move) {
            return doubt(move.movement().location());
        } else if (value instanceof Struct struct) {
            String doubt = null;
            for (int i = 0; doubt == null && i < struct.parts().size(); i++) {
                doubt = doubt(struct.get(i));
            }
            return doubt;
        } else if (value instanceof Value.Array array) {
            return firstDoubt(array.elements());
        } else if (value instanceof ArrayUpdate array) {
            return firstDoubt(array.changed().values());
        }
        return value instanceof FastArrayUpdate array
                ? firstDoubt(array.changed().values())
                : null;
    }

    private @Nullable String firstDoubt(Collection<? extends Value> values) {
        for (Value value : values) {
            String doubt = doubt(value);
            if (doubt != null) {
                return doubt;
            }
        }
        return null;
    }

    /** Arithmetic leaves tiny components in real vectors, so only their size is judged. */
    private @Nullable String doubt(Vector vector) {
        return declared || Math.abs(vector.x()) + Math.abs(vector.y()) + Math.abs(vector.z()) <= LARGEST
                ? null
                : "lies beyond any world";
    }

    /** A small integer, read as a float, lies below {@code leastNormal}. */
    private @Nullable String doubt(double number, double leastNormal) {
        double size = Math.abs(number);
        boolean usual = declared ? size >= leastNormal : size >= SMALLEST && size <= LARGEST;
        return size == 0 || usual ? null : "holds a number that no game would";
    }

    private static @Nullable String doubt(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' && !Character.isWhitespace(text.charAt(i))) {
                return "holds text that cannot be printed";
            }
        }
        return null;
    }
}
