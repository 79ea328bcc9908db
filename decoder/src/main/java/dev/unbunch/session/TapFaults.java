package dev.unbunch.session;

import dev.unbunch.api.Internal;
import dev.unbunch.net.Endpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What the decoder undid in one connection's capture. Times are in nanoseconds. */
@Internal
public final class TapFaults {
    private static final int MAX_STEPS = 64;

    /**
     * The capture's clock stepped by {@code size} just before a packet.
     *
     * @param time the packet's time once the step is undone
     */
    public record ClockStep(long packet, long time, long size) {}

    private final List<ClockStep> steps = new ArrayList<>(0);
    private long stepCount;
    private long copies;
    private long offsets;
    private long timedCopies;
    private int repeatOf;
    private int taps;
    private long firstCopy;
    private long firstCopyTime;
    private @Nullable String otherAddresses;

    TapFaults() {}

    public void noteStep(ClockStep step) {
        if (stepCount++ < MAX_STEPS) {
            steps.add(step);
        }
    }

    /** One of so many taps saw a packet after another did. */
    public void noteCopy(long packet, long time, int of) {
        taps = Math.max(taps, of);
        if (copies++ == 0 || packet < firstCopy) {
            firstCopy = packet;
            firstCopyTime = time;
        }
    }

    /** A copy came so long after its original. That is not known of every copy. */
    public void noteOffset(long offset) {
        offsets += offset;
        timedCopies++;
    }

    public void noteRepeatOf(int connection) {
        repeatOf = connection;
    }

    /** The id of the connection that this one is a second capture of, or 0. Both are counted. */
    public int repeatOf() {
        return repeatOf;
    }

    public void noteTranslation(Endpoint client, Endpoint server) {
        otherAddresses = client + " to " + server;
    }

    /** The first few. */
    public List<ClockStep> steps() {
        return List.copyOf(steps);
    }

    public long stepCount() {
        return stepCount;
    }

    /** How many packets were left out because a second tap saw them. */
    public long copies() {
        return copies;
    }

    /** How many times the capture holds a packet as a rule. */
    public int taps() {
        return taps;
    }

    public OptionalLong meanOffset() {
        return timedCopies == 0 ? OptionalLong.empty() : OptionalLong.of(offsets / timedCopies);
    }

    public long firstCopy() {
        return firstCopy;
    }

    public long firstCopyTime() {
        return firstCopyTime;
    }

    /** The connection's addresses on the other side of a NAT, if the capture holds both sides. */
    public @Nullable String otherAddresses() {
        return otherAddresses;
    }
}
