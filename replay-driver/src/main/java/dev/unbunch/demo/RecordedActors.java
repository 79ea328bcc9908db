package dev.unbunch.demo;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.driver.DemoNetDriver;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The actors that a recording has opened and not removed, from which its checkpoints are made. */
public final class RecordedActors implements DemoNetDriver.Stream {
    private static final int MAX_DORMANT = 1 << 18;

    /** {@code guid} is 0 if the bunch does not parse that far. */
    private record Opening(long guid, Bunch bunch) {}

    private final Map<Integer, Opening> open = new LinkedHashMap<>();
    private final Map<Long, Opening> dormant = new LinkedHashMap<>();

    @Override
    public Bunch record(Bunch whole, GuidCache objects) {
        int channel = whole.channel();
        if (whole.opens()) {
            Opening opening = new Opening(identify(whole, objects), whole.withPayload(whole.payload().copy()));
            dormant.remove(opening.guid);
            open.remove(channel);
            open.put(channel, opening);
        }
        Opening opening = whole.closes() ? open.remove(channel) : null;
        if (opening != null && CloseReason.DORMANCY.equals(whole.closeReason()) && dormant.size() < MAX_DORMANT) {
            dormant.put(opening.guid, opening);
        }
        return whole;
    }

    private static long identify(Bunch opening, GuidCache objects) {
        try {
            return ActorBunch.readIdentity(opening, objects).actor();
        } catch (WireException e) {
            return 0;
        }
    }

    @Override
    public List<Bunch> snapshot(GuidCache objects) {
        List<Bunch> bunches = new ArrayList<>();
        dormant.values().forEach(opening -> bunches.add(opening.bunch.forwarded(true).closing(CloseReason.DORMANCY)));
        open.values().forEach(opening -> bunches.add(opening.bunch.forwarded(true)));
        return bunches;
    }
}
