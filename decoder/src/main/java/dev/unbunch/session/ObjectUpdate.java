package dev.unbunch.session;

import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one message said about one object, in any replication format.
 *
 * @param removed whether it says that a subobject is gone
 * @param hasProperties whether the payload starts with properties
 * @param firstHandle the handle of its first property, which needs no types to read; -1 if it has none to rely on
 */
public record ObjectUpdate(
        Arrival arrival,
        ReplicatedObject object,
        boolean reliable,
        boolean removed,
        Bits payload,
        boolean hasProperties,
        int firstHandle,
        Reading reading) {
    /** The handle of the first property that was not read; -1 if all were, or if it has none to rely on. */
    public int firstUnreadHandle() {
        boolean noneRead = reading.depth() == DecodedBlock.Depth.UNFIT || reading.knownBits() == 0;
        return reading.stopHandle() >= 0 ? reading.stopHandle() : noneRead && hasProperties ? firstHandle : -1;
    }
    /**
     * What could be told of a payload.
     *
     * @param knownBits where the part that could be read ends
     * @param readBits how many of its bits were decoded to names and values, with their handles and lengths
     * @param stopHandle the handle of the property at which reading stopped, or -1 if it stopped at none
     * @param error why it contradicts its schema
     */
    public record Reading(
            DecodedBlock.Depth depth,
            int knownBits,
            int readBits,
            int stopHandle,
            @Nullable String error,
            List<MemberValue> properties,
            List<MemberValue> calls) {
        public static final Reading EMPTY = new Reading(DecodedBlock.Depth.EXACT, 0, 0, -1, null, List.of(), List.of());
        public static final Reading OPAQUE =
                new Reading(DecodedBlock.Depth.OPAQUE, 0, 0, -1, null, List.of(), List.of());
    }
}
