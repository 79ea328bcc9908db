package dev.unbunch.stock;

import dev.unbunch.bits.WireException;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.Field;
import dev.unbunch.net.Direction;
import dev.unbunch.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * What a build would never send for a class that was imported from its own project.
 *
 * @param values null once the class has passed its trial
 */
record ImportChecks(Direction direction, @Nullable Plausibility values) {
    /** Throws {@link WireException} if the reading holds any such thing. */
    void check(BlockReading reading) {
        for (BlockReading.Property property : reading.properties()) {
            check(property.slot().name(), property.value());
        }
        for (BlockReading.FieldValue sent : reading.fields()) {
            Field field = sent.field();
            if (field != null) {
                StockChecks.checkSender(field, direction);
                if (sent.value() != null) {
                    check(field.name(), sent.value());
                }
            }
        }
    }

    private void check(String name, Value value) {
        String doubt = values == null ? null : values.doubt(value);
        if (doubt != null) {
            throw new WireException(0, name + " " + doubt);
        }
    }
}
