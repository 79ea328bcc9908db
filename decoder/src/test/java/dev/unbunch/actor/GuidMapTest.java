package dev.unbunch.actor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuidMapTest {
    @ParameterizedTest
    @ValueSource(ints = {3, 20, 1000})
    void itAnswersAsAHashMapWould(int guids) {
        Random random = new Random(guids);
        GuidMap<Integer> map = new GuidMap<>();
        Map<Long, Integer> model = new HashMap<>();
        for (int step = 0; step < 20_000; step++) {
            // Zero is among them, and so are GUIDs that differ only in their high half.
            long guid = Long.rotateRight(random.nextInt(guids), 2);
            switch (random.nextInt(3)) {
                case 0 -> assertEquals(model.put(guid, step) == null, map.put(guid, step));
                case 1 -> assertEquals(model.remove(guid), map.remove(guid));
                default -> assertEquals(model.get(guid), map.get(guid));
            }
            assertEquals(model.size(), map.size());
        }
    }
}
