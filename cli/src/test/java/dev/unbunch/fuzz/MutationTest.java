package dev.unbunch.fuzz;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.ReplayDecoder;
import dev.unbunch.session.SessionListener;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The fuzzer's targets with up to a few hundred seeded mutations each. */
class MutationTest {
    private static final int[] EDGES = {0, 1, -1, 0x7F, 0x80, 0xFFFF, Integer.MAX_VALUE, Integer.MIN_VALUE};

    @ParameterizedTest
    @EnumSource(Target.class)
    void mutatedInputIsTakenOrRefusedButNeverCrashes(Target target) throws IOException {
        List<byte[]> seeds = Seeds.of(target);
        assertTrue(seeds.stream().anyMatch(target::accepts), "no seed is good input");
        Random random = new Random(1);
        int rounds = target == Target.SEARCH || target == Target.ROUTER ? 60 : 300;
        for (int round = 0; round < rounds; round++) {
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

    /** Or else mutations would only meet the checks of the container. */
    @Test
    void eachShortRecordingOpensItsActor() throws IOException {
        List<byte[]> seeds = ReplaySeeds.actors(
                Files.readAllBytes(Path.of(System.getProperty("unbunch.root"), "fixtures/recording-v1.replay")),
                Target.REPLAY.maxBytes());
        assertFalse(seeds.isEmpty());
        for (byte[] seed : seeds) {
            ReplayReader reader = new ReplayReader(new ByteArrayInputStream(seed), "seed");
            ReplayDecoder decoder =
                    new ReplayDecoder(reader, Decoding.of(new ProfileChoice.Infer()), SessionListener.NONE);
            decoder.decodeWhile(() -> true);
            assertEquals(List.of(), reader.warnings());
            assertEquals(1, decoder.connection().total(Counter.ACTOR_OPENS));
        }
    }

    /** Or else the fuzzer would never get past the handshake. */
    @Test
    void theServersSeedJoinsTheGame() throws IOException {
        assertTrue(Target.serve(Seeds.of(Target.SERVER).get(0)).get(0).contains("joined"));
    }
}
