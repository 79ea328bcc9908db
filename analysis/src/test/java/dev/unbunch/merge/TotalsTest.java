package dev.unbunch.merge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class TotalsTest {
    @Test
    void theSameKeysAreKeptWholeHoweverTheyArrive() {
        List<String> keys = new ArrayList<>(List.of("a", "a", "b", "b", "b", "c", "d", "d", "e"));
        for (int seed = 0; seed < 50; seed++) {
            Collections.shuffle(keys, new Random(seed));
            Totals<String, Integer> one = new Totals<>(2, Integer::sum);
            Totals<String, Integer> other = new Totals<>(2, Integer::sum);
            keys.subList(0, 4).forEach(key -> one.add(key, 1));
            keys.subList(4, 9).forEach(key -> other.add(key, 1));
            one.addAll(other, Function.identity());

            assertEquals(Map.of("a", 2, "b", 3), one.byKey());
            assertEquals(4, one.others());
        }
    }

    @Test
    void thereAreNoOthersWhileAllFit() {
        Totals<String, Integer> totals = new Totals<>(1, Integer::sum);
        totals.add("a", 1);
        assertNull(totals.others());
    }
}
