package dev.unbunch.obstacle;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Direction;
import org.jspecify.annotations.Nullable;

/** Weighs whether the unreadable packets of one connection are those of one kind of layer. */
sealed interface LayerRecogniser permits AesBitForm, AesByteForm, DtlsLayer, OodleLayer {
    /** Whether the layer would be active in a packet. {@code layer} runs from the layer's flag up to the terminator. */
    default boolean isActive(Bits layer) {
        return layer.get(0);
    }

    /** Returns whether a packet in which the layer is active is laid out as it should be, and takes note if so. */
    boolean fits(Bits layer, Direction direction);

    /** Null unless the packets that fit are proof enough. */
    @Nullable
    Obstacle verdict();
}
