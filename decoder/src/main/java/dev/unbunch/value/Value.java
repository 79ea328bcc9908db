package dev.unbunch.value;

import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.Name;
import dev.unbunch.control.UniqueId;
import dev.unbunch.schema.Movement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value of a property, a parameter or a member of either. */
public sealed interface Value
        permits Value.Bool,
                Value.Int,
                Value.Unsigned64,
                Value.Float32,
                Value.Float64,
                Value.Text,
                Value.Named,
                Value.Enumerated,
                Value.Reference,
                Value.Id,
                Value.Point,
                Value.Rotation,
                Value.Move,
                Value.Raw,
                Value.Array,
                Struct,
                ArrayUpdate,
                FastArrayUpdate {
    /** What a property holds after this value and then an update. Only arrays send less than their whole value. */
    default Value then(Value update) {
        return update;
    }

    /** How many bits inside it were not read. */
    default int unreadBits() {
        return 0;
    }

    record Bool(boolean value) implements Value {}

    record Int(long value) implements Value {}

    /** The one integer that a {@code long} does not hold as it is. */
    record Unsigned64(long bits) implements Value {}

    record Float32(float value) implements Value {}

    record Float64(double value) implements Value {}

    record Text(String value) implements Value {}

    /** An {@code FName}. */
    record Named(Name name) implements Value {}

    /** An enum's value. {@code label} is null if the enum has no such entry, or its entries are not known. */
    record Enumerated(long number, @Nullable String label) implements Value {}

    /** An object. */
    record Reference(ObjectRef target) implements Value {
        public static final Reference NONE = new Reference(ObjectRef.NULL);

        public static Reference to(long guid) {
            return new Reference(ObjectRef.of(guid));
        }

        public long guid() {
            return target.guid();
        }
    }

    /** A player's online id. */
    record Id(UniqueId id) implements Value {}

    record Point(Vector vector) implements Value {}

    record Rotation(Rotator rotator) implements Value {}

    record Move(Movement movement) implements Value {}

    /** Bits that were not read, and that are written as they are. */
    record Raw(Bits bits) implements Value {
        @Override
        public int unreadBits() {
            return bits.length();
        }
    }

    /** A whole array, as a parameter holds it. */
    record Array(List<Value> elements) implements Value {
        @Override
        public int unreadBits() {
            int bits = 0;
            for (int i = 0; i < elements.size(); i++) {
                bits += elements.get(i).unreadBits();
            }
            return bits;
        }
    }
}
