package dev.unbunch.profile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GateTest {
    @Test
    void everyGateHasABitOfItsOwn() {
        long all = Stream.of(Gate.values()).mapToLong(Gate::mask).reduce(0, (one, other) -> one | other);
        assertEquals(Gate.values().length, Long.bitCount(all), "a 65th gate needs a wider mask");
    }
}
