package dev.unbunch.route;

import dev.unbunch.cipher.Keys;
import dev.unbunch.connection.KeySearch;
import dev.unbunch.infer.ProfileInference;
import dev.unbunch.net.Datagram;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A flow that has not shown itself to be Unreal. It collects datagrams for inference, and rests after a refusal. */
final class UnprovenFlow {
    private static final int FIRST_ATTEMPT = 8;
    private static final int MAX_SAMPLE = 128;
    private static final long FIRST_WAIT = 2_000_000_000L;
    private static final int FIRST_REST = 1024;
    private static final int MAX_REST = 1 << 20;

    /** Roughly what the objects around a kept payload weigh. */
    private static final int OVERHEAD = 192;

    /** No engine sends more: a game that did would have every packet fragmented. */
    private static final int MAX_SIZE = 9000;

    private List<Datagram> sample = new ArrayList<>();
    private int bytes;
    private int attemptedSize;
    private long deadline;
    private long wait = FIRST_WAIT;
    private int resting;
    private int nextRest = FIRST_REST;
    final FlowKey key;
    final KeySearch keySearch;
    long lastSeen;

    /** Whether it has been counted as another transport's. */
    boolean foreign;

    UnprovenFlow(FlowKey key, Keys keys) {
        this.key = key;
        keySearch = new KeySearch(keys);
    }

    /** Keeps a datagram, and says how patient an attempt at inference should be if one is due. */
    ProfileInference.@Nullable Patience add(Datagram datagram, long now) {
        lastSeen = now;
        if (datagram.size() > MAX_SIZE || datagram.size() == 0 || (resting > 0 && --resting > 0)) {
            return null;
        }
        if (sample.isEmpty()) {
            deadline = now + wait;
        }
        sample.add(datagram.copy());
        bytes += datagram.payload().byteLength() + OVERHEAD;
        if (sample.size() >= MAX_SAMPLE) {
            return ProfileInference.Patience.LAST_CHANCE;
        }
        return sample.size() >= FIRST_ATTEMPT && Integer.bitCount(sample.size()) == 1
                ? ProfileInference.Patience.PATIENT
                : null;
    }

    /** Whether the flow has waited long enough for a hurried attempt. Each such attempt doubles the wait. */
    boolean isOverdue(long now) {
        if (sample.size() < 2 || now < deadline || !takeNews()) {
            return false;
        }
        wait = Math.min(wait * 2, 64 * FIRST_WAIT);
        deadline = now + wait;
        return true;
    }

    /** Whether the sample has grown since this was last asked. If not, a hurried attempt would only fail again. */
    boolean takeNews() {
        boolean grown = sample.size() != attemptedSize;
        attemptedSize = sample.size();
        return grown;
    }

    /** Forgets the sample and ignores the flow for a while: another program may get its ports later. */
    void rest() {
        sample = new ArrayList<>();
        bytes = 0;
        resting = nextRest;
        nextRest = Math.min(nextRest * 4, MAX_REST);
    }

    List<Datagram> sample() {
        return sample;
    }

    int bytes() {
        return bytes;
    }
}
