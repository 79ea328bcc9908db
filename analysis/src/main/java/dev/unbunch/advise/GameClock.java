package dev.unbunch.advise;

import dev.unbunch.value.Value;

/** Compares the server's replicated clock with the capture's. NetUpdateFrequency goes by the server's. */
final class GameClock implements Rule {
    /** A longer step, or one backwards, is a new map or a hole. */
    private static final double MAX_STEP_SECONDS = 30;

    long gameNanos;
    long captureNanos;

    private double lastSeconds = Double.NaN;
    private long lastTime;

    @Override
    public void bunch(SentBunch bunch) {
        for (int i = 0; i < bunch.members.size(); i++) {
            SentMember member = bunch.members.get(i);
            if (member.isStock && member.name.startsWith("ReplicatedWorldTimeSeconds") && !bunch.opens) {
                double seconds = member.value instanceof Value.Float32 single
                        ? single.value()
                        : member.value instanceof Value.Float64 wide ? wide.value() : Double.NaN;
                if (seconds > lastSeconds && seconds - lastSeconds < MAX_STEP_SECONDS) {
                    gameNanos += Math.round((seconds - lastSeconds) * 1e9);
                    captureNanos += bunch.time() - lastTime;
                }
                lastSeconds = seconds;
                lastTime = bunch.time();
            }
        }
    }
}
