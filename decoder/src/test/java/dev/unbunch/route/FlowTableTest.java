package dev.unbunch.route;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.net.Endpoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FlowTableTest {
    @Test
    void agreesWithAMapThroughRandomAddingAndRemoving() {
        Random random = new Random(1);
        List<FlowKey> keys = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            keys.add(FlowKey.of(
                    new Endpoint(random.nextInt(2), random.nextInt(4), random.nextInt(4)),
                    new Endpoint(random.nextInt(2), random.nextInt(4), 65_535 - random.nextInt(2))));
        }
        FlowTable<Integer> table = new FlowTable<>();
        Map<FlowKey, Integer> expected = new HashMap<>();
        for (int step = 0; step < 3000; step++) {
            FlowKey key = keys.get(random.nextInt(keys.size()));
            if (random.nextInt(5) < (step < 2000 ? 2 : 4)) {
                table.remove(key);
                expected.remove(key);
            } else {
                table.put(key, step);
                expected.put(key, step);
            }
            assertEquals(expected.size(), table.size());
            keys.forEach(any -> assertEquals(expected.get(any), table.get(any)));
        }
    }
}
