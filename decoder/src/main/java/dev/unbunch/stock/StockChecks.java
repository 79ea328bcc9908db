package dev.unbunch.stock;

import dev.unbunch.bits.WireException;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.ClassDecoder;
import dev.unbunch.layout.ClassLayout;
import dev.unbunch.layout.Field;
import dev.unbunch.net.Direction;
import dev.unbunch.schema.Rpc;
import dev.unbunch.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * What the engine would never send for one of its own classes.
 *
 * @param values null once the class has passed its trial. An odd value is then shown as it is.
 */
record StockChecks(Direction direction, @Nullable Plausibility values) implements ClassDecoder.Checks {
    /** A game's own handle is far below this. Bits that are no handle are mostly above it, if they fill two bytes. */
    static final int MAX_GAME_HANDLE = 2048;

    /** The engine sends this to recordings alone. Just after the server's own time stamp, it is what a shift by one looks like. */
    private static final String ONLY_RECORDED = "ReplayLastTransformUpdateTimeStamp";

    @Override
    public void properties(BlockReading reading) {
        BlockReading.Property[] properties = reading.properties();
        for (BlockReading.Property property : properties) {
            if (property.slot().name().equals(ONLY_RECORDED)) {
                throw new WireException(0, ONLY_RECORDED + " is sent only to recordings");
            }
            check(property.slot().name(), property.value());
        }
        BlockReading.Stop stop = reading.stop();
        // A handle is followed by a value and by the list's end.
        if (stop != null
                && properties.length > 0
                && (stop.handle() > MAX_GAME_HANDLE
                        || reading.payload().length() - reading.knownBits() <= 2 * Byte.SIZE)) {
            throw new WireException(
                    reading.knownBits(),
                    "no property follows "
                            + properties[properties.length - 1].slot().name());
        }
    }

    @Override
    public void field(ClassLayout layout, BlockReading.FieldValue sent) {
        Field field = sent.field();
        if (field == null) {
            if (sent.index() < layout.fieldCount()) {
                throw new WireException(0, "field " + sent.index() + " is an ordinary property");
            }
            return;
        }
        checkSender(field, direction);
        // A game's own subclass of a struct may end exactly by chance, and is no fault of the numbering.
        if (sent.value() != null && !field.mayVary()) {
            check(field.name(), sent.value());
        }
    }

    static void checkSender(Field field, Direction direction) {
        if (direction.fromServer()
                == (field instanceof Field.Call call && call.rpc().target() == Rpc.Target.SERVER)) {
            throw new WireException(0, field.name() + " does not come from the " + direction.sender());
        }
    }

    @Override
    public void unframed(BlockReading reading, @Nullable WireException refusal) {
        if (refusal != null) {
            throw refusal;
        } else if (reading.properties().length > 0
                || !reading.codec().layout().fields().isEmpty()) {
            throw new WireException(reading.knownBits(), "the block does not end with its properties or with a call");
        }
    }

    private void check(String name, Value value) {
        String doubt = values == null ? null : values.doubt(value);
        if (doubt != null) {
            throw new WireException(0, name + " " + doubt);
        }
    }
}
