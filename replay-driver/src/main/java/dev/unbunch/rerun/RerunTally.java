package dev.unbunch.rerun;

import dev.unbunch.session.Distribution;
import java.util.Map;
import java.util.TreeMap;

/** What the clients of one thread have done and measured. */
public final class RerunTally {
    public final Distribution joinTime = new Distribution();
    public final Distribution roundTrip = new Distribution();
    public final Distribution tickSpacing = new Distribution();
    public final Distribution lateness = new Distribution();

    /** By reason. */
    public final Map<String, Long> refused = new TreeMap<>();

    public final Map<String, Long> dropped = new TreeMap<>();
    public final Map<String, Long> skipped = new TreeMap<>();
    public final Map<String, Long> asRecorded = new TreeMap<>();
    public long joined;
    public long ended;
    public long bunchesSent;
    public long bunchesRewritten;
    public long movesRewritten;
    public long bytesSent;
    public long bytesReceived;
    public long packetsDelivered;
    public long packetsLost;
    public long packetsReceived;
    public long packetsMissed;

    public void addAll(RerunTally other) {
        joinTime.addAll(other.joinTime);
        roundTrip.addAll(other.roundTrip);
        tickSpacing.addAll(other.tickSpacing);
        lateness.addAll(other.lateness);
        other.refused.forEach((reason, count) -> refused.merge(reason, count, Long::sum));
        other.dropped.forEach((reason, count) -> dropped.merge(reason, count, Long::sum));
        other.skipped.forEach((reason, count) -> skipped.merge(reason, count, Long::sum));
        other.asRecorded.forEach((reason, count) -> asRecorded.merge(reason, count, Long::sum));
        joined += other.joined;
        ended += other.ended;
        bunchesSent += other.bunchesSent;
        bunchesRewritten += other.bunchesRewritten;
        movesRewritten += other.movesRewritten;
        bytesSent += other.bytesSent;
        bytesReceived += other.bytesReceived;
        packetsDelivered += other.packetsDelivered;
        packetsLost += other.packetsLost;
        packetsReceived += other.packetsReceived;
        packetsMissed += other.packetsMissed;
    }
}
