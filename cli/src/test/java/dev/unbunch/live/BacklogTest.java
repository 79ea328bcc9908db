package dev.unbunch.live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bits.Bits;
import dev.unbunch.capture.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BacklogTest {
    private final List<String> taken = new ArrayList<>();

    private static String describe(Frame frame) {
        return List.of(frame.time(), frame.linkType(), frame.interfaceId(), frame.wireLength())
                + Bits.ofBytes(frame.data(), frame.offset(), frame.length()).toHex();
    }

    @Test
    void framesOfAnySizeComeOutAsTheyWentInThoughTheirBufferIsReused() {
        Backlog backlog = new Backlog(1 << 20);
        Random random = new Random(1);
        byte[] buffer = new byte[2 * Backlog.BATCH_BYTES];
        List<String> added = new ArrayList<>();
        for (int length : new int[] {0, 40, 40_000, 40_000, 100_000, 3, 1400, 70_000, 9}) {
            random.nextBytes(buffer);
            Frame frame = new Frame(random.nextLong(), 1, 2, buffer, 5, length, length + 7);
            added.add(describe(frame));
            backlog.add(frame);
            if (length % 3 == 0) {
                backlog.takeBatch(next -> taken.add(describe(next)));
            }
        }
        while (!backlog.isEmpty()) {
            backlog.takeBatch(next -> taken.add(describe(next)));
        }

        assertEquals(added, taken);
        assertEquals(0, backlog.abandon());
    }

    @Test
    void framesWithNoRoomAndThoseGivenUpAreCounted() {
        Backlog backlog = new Backlog(2 * Backlog.BATCH_BYTES);
        Frame halfABatch = Frame.of(0, 1, new byte[Backlog.BATCH_BYTES / 2 - 100]);
        for (int i = 0; i < 7; i++) {
            backlog.add(halfABatch);
        }
        assertEquals(2 * Backlog.BATCH_BYTES, backlog.bytes());
        backlog.takeBatch(frame -> taken.add(describe(frame)));

        assertEquals(List.of(2, 5L), List.of(taken.size(), backlog.abandon()));
        assertTrue(backlog.isEmpty());
    }
}
