package dev.unbunch.diff;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class ToleranceTest {
    private static final Tolerance TENTH = new Tolerance(0.1, 1);

    @Test
    void aFewEventsMayDifferByChanceAndManyMayNot() {
        assertFalse(TENTH.rateDiffers(4, 10, 8, 10));
        assertTrue(TENTH.rateDiffers(400, 10, 800, 10));
    }

    @Test
    void manyEventsMayStillDifferWithinTheTolerance() {
        assertFalse(TENTH.rateDiffers(100_000, 10, 109_000, 10));
    }

    @Test
    void ratesAreComparedAndNotCounts() {
        assertFalse(TENTH.rateDiffers(400, 10, 800, 20));
    }

    @Test
    void eventsThatEveryConnectionIsSentCountForLess() {
        assertTrue(TENTH.rateDiffers(40, 10, 80, 10));
        assertFalse(new Tolerance(0.1, 8).rateDiffers(40, 10, 80, 10));
    }

    @Test
    void noToleranceAllowsNoChanceEither() {
        assertTrue(new Tolerance(0, 1).rateDiffers(4, 10, 5, 10));
    }
}
