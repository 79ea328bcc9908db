package dev.unbunch.replication;

import dev.unbunch.bunch.Arrival;
import dev.unbunch.iris.Attachment;
import dev.unbunch.iris.Blob;
import java.util.LinkedHashMap;
import java.util.Map;

/** Tells a call that is sent again after a loss, by its place in its object's order and its content. */
final class RecentAttachments {
    private static final int MAX = 1024;

    /** An index comes round again after 256 calls at the least. */
    private static final int HALF_A_ROUND = 128;

    private static final long RESEND_NANOS = 5_000_000_000L;

    private record Place(boolean fromServer, long owner, int index) {}

    private record Seen(long fingerprint, long time) {}

    private final Map<Place, Seen> recent = new LinkedHashMap<>();

    boolean isRepeat(long owner, int index, Blob.Call call, Arrival arrival) {
        if (index == Attachment.UNORDERED) {
            return false;
        }
        boolean fromServer = arrival.direction().fromServer();
        recent.remove(new Place(fromServer, owner, index ^ HALF_A_ROUND));
        Place place = new Place(fromServer, owner, index);
        Seen now = new Seen(call.sent().fingerprint(), arrival.time());
        Seen before = recent.remove(place);
        recent.put(place, now);
        if (recent.size() > MAX) {
            recent.remove(recent.keySet().iterator().next());
        }
        return before != null && before.fingerprint == now.fingerprint && now.time - before.time < RESEND_NANOS;
    }
}
