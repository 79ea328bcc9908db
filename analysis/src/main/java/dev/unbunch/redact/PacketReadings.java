package dev.unbunch.redact;

import dev.unbunch.bits.Bits;
import dev.unbunch.handler.HandlerChain;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How each Unreal packet of a capture was read. Those of one Wi-Fi frame share a number, and are told by their bytes. */
final class PacketReadings {
    /** {@code handlers} are those that decrypted it. */
    record Reading(
            Profile profile, Direction direction, @Nullable HandlerChain handlers, boolean numbered) {
        Bits clear(Datagram datagram) {
            Bits clear = handlers == null ? null : handlers.open(datagram.payload(), direction);
            return clear == null ? datagram.payload() : clear;
        }
    }

    private record Noted(Reading reading, int fingerprint) {}

    private final Map<Reading, Reading> distinct = new HashMap<>();

    // Of each frame's first Unreal packet, by number. The reading is null for a frame that has none.
    private final List<@Nullable Reading> readings = new ArrayList<>();
    private int[] fingerprints = new int[0];

    private final Map<Long, List<Noted>> further = new HashMap<>();

    /** Takes the datagram as it was decoded, and so decrypted. */
    void add(Datagram datagram, Reading reading) {
        int number = (int) datagram.number();
        Noted noted = new Noted(distinct.computeIfAbsent(reading, same -> same), fingerprint(datagram.payload()));
        while (readings.size() <= number) {
            readings.add(null);
        }
        if (readings.get(number) != null) {
            further.computeIfAbsent(datagram.number(), unused -> new ArrayList<>())
                    .add(noted);
            return;
        }
        if (fingerprints.length <= number) {
            fingerprints = Arrays.copyOf(fingerprints, number + number / 2 + 1);
        }
        readings.set(number, noted.reading);
        fingerprints[number] = noted.fingerprint;
    }

    /**
     * Takes the datagram as it was captured. Returns null if it is not Unreal's.
     *
     * @param alone whether its frame holds no other
     */
    @Nullable
    Reading of(Datagram datagram, boolean alone) {
        Reading first = datagram.number() < readings.size() ? readings.get((int) datagram.number()) : null;
        if (first == null || alone || fingerprints[(int) datagram.number()] == fingerprint(first.clear(datagram))) {
            return first;
        }
        return further.getOrDefault(datagram.number(), List.of()).stream()
                .filter(noted -> noted.fingerprint == fingerprint(noted.reading.clear(datagram)))
                .map(Noted::reading)
                .findFirst()
                .orElse(null);
    }

    private static int fingerprint(Bits payload) {
        return Long.hashCode(payload.fingerprint());
    }
}
