package dev.unbunch.diff;

/**
 * Tells a difference from noise. Two sessions of one build differ by chance in how many actors came into view and how
 * often things happened, so a count must be beyond both the tolerance and three standard deviations.
 *
 * @param share the relative change that is no difference; 0 also turns off the allowance for chance
 * @param copies how many connections are sent each event, which makes their counts that much less independent
 */
record Tolerance(double share, int copies) {
    private static final double DEVIATIONS = 3;
    private static final double ROUNDING = 1e-4;

    boolean exceeds(double a, double b) {
        return Math.abs(a - b) > (share + ROUNDING) * Math.min(a, b);
    }

    /** The same, and also by more than {@code jitter}. */
    boolean exceeds(double a, double b, double jitter) {
        return exceeds(a, b) && (share == 0 || Math.abs(a - b) > jitter);
    }

    /** Whether events were counted at different rates over these exposures. */
    boolean rateDiffers(double countA, double exposureA, double countB, double exposureB) {
        if (exposureA <= 0 || exposureB <= 0) {
            return false;
        }
        double expected = exposureA / (exposureA + exposureB);
        double deviation = Math.sqrt((countA + countB) * expected * (1 - expected) * copies);
        return exceeds(countA / exposureA, countB / exposureB)
                && (share == 0 || Math.abs(countA - (countA + countB) * expected) > DEVIATIONS * deviation);
    }

    /** Whether the mean size or length of that many things differs. A few of them can differ by chance. */
    boolean meanDiffers(double totalA, double countA, double totalB, double countB) {
        double few = Math.min(countA, countB) / copies;
        return few > 0
                && new Tolerance(share == 0 ? 0 : share + 1 / Math.sqrt(few), copies)
                        .exceeds(totalA / countA, totalB / countB);
    }
}
