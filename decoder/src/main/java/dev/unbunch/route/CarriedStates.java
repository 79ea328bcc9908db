package dev.unbunch.route;

import dev.unbunch.bits.Bits;
import dev.unbunch.connection.CarriedState;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The states at the start of a ring's file, each until its connection's next packet. They wait as their compact bytes. */
final class CarriedStates {
    /** Roughly what the objects around a state's bytes weigh. */
    private static final int OVERHEAD = 192;

    private final Map<FlowKey, Bits> states = new LinkedHashMap<>();
    private final long maxBytes;
    private long bytes;

    /** Beyond {@code maxBytes} the oldest is dropped: its connection may never send again. */
    CarriedStates(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    void put(FlowKey key, Bits state) {
        remove(key);
        states.put(key, state.copy());
        bytes += state.byteLength() + OVERHEAD;
        while (bytes > maxBytes) {
            remove(states.keySet().iterator().next());
        }
    }

    @Nullable
    CarriedState take(FlowKey key) {
        Bits state = remove(key);
        return state == null ? null : CarriedState.read(state).orElse(null);
    }

    private @Nullable Bits remove(FlowKey key) {
        Bits state = states.remove(key);
        bytes -= state == null ? 0 : state.byteLength() + OVERHEAD;
        return state;
    }
}
