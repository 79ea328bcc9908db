package dev.unbunch.replication;

import dev.unbunch.codec.Slot;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.Field;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.stock.GameClass;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.List;

/** Turns what a layout read of a block on the wire into what listeners are told. */
final class WireReadings {
    private WireReadings() {}

    /** Without the properties from the first uncertain handle on, unless the layout itself framed the block to its end. */
    static BlockReading believed(BlockReading reading) {
        BlockReading.Property[] properties = reading.properties();
        // Fields framed by inference are too weak a proof that the handles before them were right.
        for (int i = 0; i < properties.length && (reading.inferred() || !reading.isFramed()); i++) {
            if (properties[i].slot().member().uncertain()) {
                return reading.cutAt(i);
            }
        }
        return reading;
    }

    /** Up to its movement. Only a spawn shows a class's scale, and a wrong one puts an actor a hundred times too far out. */
    static BlockReading beforeMovement(BlockReading reading) {
        BlockReading.Property[] properties = reading.properties();
        for (int i = 0; i < properties.length; i++) {
            if (properties[i].value() instanceof Value.Move) {
                return reading.cutAt(i);
            }
        }
        return reading;
    }

    /** The bits of the named values, with the handles, indexes and lengths around them. */
    static int readBits(BlockReading reading) {
        if (reading.stop() != null && reading.properties().length == 0) {
            return 0;
        }
        int bits = reading.knownBits();
        for (BlockReading.FieldValue field : reading.fields()) {
            bits -= field.value() == null
                    ? field.headerBits() + field.bits().length()
                    : field.value().unreadBits();
        }
        return bits;
    }

    /** Its properties count only if their list was read to its end. */
    static int propertyUpdates(BlockReading reading) {
        return reading.stop() == null ? reading.properties().length : 0;
    }

    static ObjectUpdate.Reading describe(BlockReading reading, int readBits, GameClass type) {
        List<MemberValue> properties = new ArrayList<>(reading.properties().length);
        for (BlockReading.Property property : reading.properties()) {
            Slot slot = property.slot();
            boolean guessed =
                    slot.member().uncertain() || (property.value() instanceof Value.Move && type.guessesMovement());
            properties.add(new MemberValue(
                    property.handle(),
                    slot.name(),
                    slot.typeName(),
                    property.bits(),
                    property.value(),
                    guessed,
                    false));
        }
        List<MemberValue> calls = new ArrayList<>(reading.fields().length);
        for (BlockReading.FieldValue sent : reading.fields()) {
            Field field = sent.field();
            Value value = sent.value();
            // A stock field that ends exactly has confirmed its index. One with bits left over has only a likely start.
            boolean guessed = (reading.inferred() && (type.isDeclared() || value == null))
                    || reading.codec().layout().uncertain()
                    || (value != null && value.unreadBits() > 0);
            if (field instanceof Field.Delta delta) {
                properties.add(new MemberValue(
                        sent.index(), delta.name(), delta.slot().typeName(), sent.bits(), value, guessed, true));
            } else {
                calls.add(new MemberValue(
                        sent.index(), field == null ? null : field.name(), null, sent.bits(), value, guessed, false));
            }
        }
        BlockReading.Stop stop = reading.stop();
        boolean exact = readBits == reading.payload().length();
        boolean opaque = !exact && properties.isEmpty() && calls.isEmpty();
        return new ObjectUpdate.Reading(
                exact ? DecodedBlock.Depth.EXACT : opaque ? DecodedBlock.Depth.OPAQUE : DecodedBlock.Depth.PARTIAL,
                opaque ? 0 : reading.knownBits(),
                readBits,
                stop == null ? -1 : stop.handle(),
                null,
                properties,
                calls);
    }
}
