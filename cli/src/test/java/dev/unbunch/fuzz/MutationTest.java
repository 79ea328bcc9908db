package dev.unbunch.fuzz;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The fuzzer's targets with a few hundred seeded mutations each. */
class MutationTest {
    private static final int[] EDGES = {0, 1, -1, 0x7F, 0x80, 0xFFFF, Integer.MAX_VALUE, Integer.MIN_VALUE};

    @ParameterizedTest
    @EnumSource(Target.class)
    void mutatedInputIsTakenOrRefusedButNeverCrashes(Target target) throws IOException {
        List<byte[]> seeds = Seeds.of(target);
        assertTrue(seeds.stream().anyMatch(target::accepts), "no seed is good input");
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            byte[] input = seeds.get(round % seeds.size()).clone();
            for (int edits = 1 + random.nextInt(8); edits > 0 && input.length > Integer.BYTES; edits--) {
                int at = random.nextInt(input.length - Integer.BYTES);
                switch (random.nextInt(8)) {
                    case 0 -> input = Arrays.copyOf(input, at + 1);
                    case 1, 2 ->
                        ByteBuffer.wrap(input)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .putInt(at, EDGES[random.nextInt(EDGES.length)]);
                    default -> input[at] ^= (byte) (1 << random.nextInt(8));
                }
            }
            byte[] mutated = input;
            assertDoesNotThrow(() -> target.accepts(mutated), "round " + round);
        }
    }

    /** Or else the fuzzer would never get past the handshake. */
    @Test
    void theServersSeedJoinsTheGame() throws IOException {
        assertTrue(Target.serve(Seeds.of(Target.SERVER).get(0)).get(0).contains("joined"));
    }
}
