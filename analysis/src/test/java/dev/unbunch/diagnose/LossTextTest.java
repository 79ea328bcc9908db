package dev.unbunch.diagnose;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class LossTextTest {
    @Test
    void namesOnlyTheSidesOnWhichPacketsWereLost() {
        assertEquals("18 packets were lost before reaching the capturing host", LossText.where(18, 0));
        assertEquals("1 packet was captured, but then lost or discarded by the receiver", LossText.where(0, 1));
        assertEquals(
                "1 packet was lost before reaching the capturing host, and 2 packets were captured, but then lost or discarded by the receiver",
                LossText.where(1, 2));
    }
}
