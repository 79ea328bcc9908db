package dev.unbunch.value;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ValueTest {
    private static final PlainValues STATE = new PlainValues(Long::toString, true);

    private static Struct member(int handle, long number) {
        return new Struct(List.of(new Struct.Part(handle, "m" + handle, new Value.Int(number))));
    }

    @Test
    void anArrayKeepsTheElementsThatItsNewLengthStillHas() {
        Value first = new ArrayUpdate(3, new TreeMap<>(Map.of(0, member(1, 10), 2, member(1, 30))));
        Value second = new ArrayUpdate(2, new TreeMap<>(Map.of(0, member(2, 11), 1, member(1, 20))));
        assertEquals(
                "{0={m1=10, m2=11}, 1={m1=20}}", STATE.of(first.then(second)).toString());
    }

    @Test
    void aFastArrayLosesItsDeletedItemsAndMergesTheRest() {
        Value first = new FastArrayUpdate(1, 0, List.of(), new TreeMap<>(Map.of(4, member(1, 1), 5, member(1, 2))));
        Value second = new FastArrayUpdate(2, 1, List.of(4), Map.of(5, member(1, 3)));
        assertEquals("{5={m1=3}}", STATE.of(first.then(second)).toString());
        assertEquals(
                "{key=2, base_key=1, deleted=[4], changed={5={m1=3}}}",
                new PlainValues(Long::toString).of(second).toString());
    }
}
