package dev.unbunch.advise;

/**
 * The time over which a session's tallies were gathered.
 *
 * @param gameSpeed the server's seconds in one of the capture's; exactly 1 unless they clearly differ
 */
record Span(double playerSeconds, double gameSpeed) {
    private static final double CLEAR_FACTOR = 1.5;
    private static final long LEAST_NANOS = 1_000_000_000L;

    static Span of(double playerSeconds, long gameNanos, long captureNanos) {
        double speed = captureNanos < LEAST_NANOS ? 1 : (double) gameNanos / captureNanos;
        return new Span(playerSeconds, speed > CLEAR_FACTOR || speed < 1 / CLEAR_FACTOR ? speed : 1);
    }
}
