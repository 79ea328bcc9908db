package dev.unbunch.demo;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.NetObject;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Delivery;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One connection's whole bunches as their receivers got them. Each waits for the verdict on its packet: an unreliable
 * one from a refused packet is left out, and one that was overtaken goes back to its place.
 */
public final class DeliveredStream implements SessionListener {
    /** Takes the stream in order. Times never go back, and payloads may be kept. */
    public interface Receiver {
        void exported(long time, NetObject object);

        /** A bunch of the control channel or of an actor channel. */
        void bunch(long time, Direction direction, Bunch bunch);
    }

    /** How long a verdict is waited for. With one direction missing, none ever comes. */
    private static final long WAIT = 1_000_000_000L;

    private static final int MAX_HELD = 8192;

    private static final class Held {
        final Arrival arrival;
        final Object item;
        Delivery delivery;

        Held(Arrival arrival, Object item, Delivery delivery) {
            this.arrival = arrival;
            this.item = item;
            this.delivery = delivery;
        }
    }

    private final Receiver receiver;
    private final List<Held> held = new ArrayList<>();
    private long decidedSequence = Long.MIN_VALUE;
    private Delivery latestVerdict = Delivery.UNKNOWN;
    private boolean late;
    private long released = Long.MIN_VALUE;
    private long refused;

    public DeliveredStream(Receiver receiver) {
        this.receiver = receiver;
    }

    /** How many unreliable bunches were left out because the client did not get them. */
    public long refused() {
        return refused;
    }

    @Override
    public void packet(Connection connection, PacketEvent event) {
        late = event.order() == PacketEvent.Order.LATE;
        advanceTo(event.datagram().time());
    }

    @Override
    public void verdict(Connection connection, Direction direction, long sequence, Delivery delivery) {
        if (!direction.fromServer()) {
            return;
        }
        // A late packet is told its verdict just before its bunches.
        decidedSequence = sequence;
        latestVerdict = delivery;
        for (Held entry : held) {
            if (entry.delivery == Delivery.UNKNOWN && entry.arrival.sequence() <= sequence) {
                entry.delivery = entry.arrival.sequence() == sequence ? delivery : Delivery.ACKNOWLEDGED;
            }
        }
    }

    @Override
    public void objectExported(Connection connection, Arrival arrival, NetObject object) {
        held.add(new Held(arrival, object, Delivery.ACKNOWLEDGED));
    }

    @Override
    public void controlBunch(Connection connection, Arrival arrival, Bunch bunch) {
        hold(arrival, bunch);
    }

    @Override
    public void actorBunch(
            Connection connection, Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        // With no actor, the client had no channel for it either.
        if (actor != null || late || !arrival.direction().fromServer()) {
            hold(arrival, bunch);
        }
    }

    private void hold(Arrival arrival, Bunch bunch) {
        Delivery delivery = !arrival.direction().fromServer()
                ? Delivery.ACKNOWLEDGED
                : arrival.sequence() == decidedSequence ? latestVerdict : Delivery.UNKNOWN;
        int place = held.size();
        for (int i = place - 1; late && !bunch.isReliable() && i >= 0; i--) {
            Held other = held.get(i);
            if (other.arrival.direction() == arrival.direction()
                    && other.item instanceof Bunch earlier
                    && earlier.channel() == bunch.channel()) {
                if (other.arrival.sequence() <= arrival.sequence()) {
                    break;
                }
                place = i;
            }
        }
        held.add(place, new Held(arrival, bunch.withPayload(bunch.payload().copy()), delivery));
    }

    /** Hands on what has its verdict, or has waited long enough by that time. */
    public void advanceTo(long now) {
        int count = 0;
        for (; count < held.size(); count++) {
            Held entry = held.get(count);
            if (entry.delivery == Delivery.UNKNOWN
                    && now < entry.arrival.time() + WAIT
                    && held.size() - count < MAX_HELD) {
                break;
            }
            released = Math.max(released, entry.arrival.time());
            if (!(entry.item instanceof Bunch bunch)) {
                receiver.exported(released, (NetObject) entry.item);
            } else if (entry.delivery == Delivery.REFUSED && !bunch.isReliable()) {
                refused++;
            } else {
                receiver.bunch(released, entry.arrival.direction(), bunch);
            }
        }
        held.subList(0, count).clear();
    }

    @Override
    public void connectionEnded(Connection connection) {
        advanceTo(Long.MAX_VALUE);
    }
}
