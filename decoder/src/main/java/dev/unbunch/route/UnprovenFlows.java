package dev.unbunch.route;

import dev.unbunch.cipher.Keys;
import dev.unbunch.infer.ProfileInference;
import dev.unbunch.net.Datagram;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The flows that wait for inference, oldest first, and the bounds on what they keep together. */
final class UnprovenFlows {
    private static final int MAX_FLOWS = 65_536;
    private static final int MAX_BYTES = 48 << 20;

    private final Keys keys;
    private final Map<FlowKey, UnprovenFlow> flows = new LinkedHashMap<>();
    private long bytes;

    UnprovenFlows(Keys keys) {
        this.keys = keys;
    }

    /** Keeps a datagram, and says how patient an attempt at inference should be if one is due. */
    ProfileInference.@Nullable Patience add(FlowKey key, Datagram datagram, long now) {
        UnprovenFlow flow = flows.computeIfAbsent(key, unused -> new UnprovenFlow(key, keys));
        bytes -= flow.bytes();
        ProfileInference.Patience due = flow.add(datagram, now);
        bytes += flow.bytes();
        return due;
    }

    @Nullable
    UnprovenFlow get(FlowKey key) {
        return flows.get(key);
    }

    UnprovenFlow oldest() {
        return flows.values().iterator().next();
    }

    /** The action may decide on any flow. One that has gone by its turn is passed over. */
    void forEach(Consumer<UnprovenFlow> action) {
        for (UnprovenFlow flow : List.copyOf(flows.values())) {
            if (flow.equals(flows.get(flow.key))) {
                action.accept(flow);
            }
        }
    }

    void rest(UnprovenFlow flow) {
        bytes -= flow.bytes();
        flow.rest();
    }

    void remove(UnprovenFlow flow) {
        flows.remove(flow.key);
        bytes -= flow.bytes();
    }

    int size() {
        return flows.size();
    }

    boolean isOverfull() {
        return flows.size() > MAX_FLOWS || bytes > MAX_BYTES;
    }
}
