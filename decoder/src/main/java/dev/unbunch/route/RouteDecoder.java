package dev.unbunch.route;

import static java.util.Objects.requireNonNull;

import dev.unbunch.connection.CarriedState;
import dev.unbunch.connection.ConnectionDecoder;
import dev.unbunch.connection.ConnectionIntake;
import dev.unbunch.connection.KeySearch;
import dev.unbunch.net.Datagram;
import dev.unbunch.session.Connection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shard's side of one connection: it leaves out a second tap's copies, and has the rest decoded. */
final class RouteDecoder {
    final SecondTap secondTap;

    /** What its connection keeps, as its shard last counted it. */
    long weight;

    private final Connection connection;
    private final Shard shard;
    private final KeySearch keySearch;
    private @Nullable CarriedState carried;
    private @Nullable ConnectionIntake intake;

    /** The datagrams that turned out to be the next connection's; null until there is one. */
    private @Nullable List<Datagram> refused;

    private boolean adoptsNext;
    private long endTime;

    RouteDecoder(Connection connection, Shard shard, KeySearch keySearch, @Nullable CarriedState carried) {
        this.connection = connection;
        this.shard = shard;
        this.keySearch = keySearch;
        this.carried = carried;
        secondTap = new SecondTap(connection);
    }

    ConnectionIntake intake() {
        return requireNonNull(intake);
    }

    /** The latest time of any of its datagrams, other than a tap's copies. */
    long endTime() {
        return endTime;
    }

    /** The next datagram is the connection's whatever it holds, so that routing a sample always makes progress. */
    void adoptNext() {
        adoptsNext = true;
    }

    /** Returns false if another connection has started, and this one must {@link #finish}. */
    boolean offer(Datagram datagram) {
        ConnectionIntake.Reading reading = (intake == null ? start(datagram) : intake).read(datagram);
        boolean withheld = secondTap.withholds(datagram, reading.packet());
        if (offerReleased() && (withheld || offer(reading))) {
            return true;
        }
        if (!withheld) {
            refuse(datagram);
        }
        return false;
    }

    private ConnectionIntake start(Datagram first) {
        ConnectionDecoder decoder = shard.open(connection);
        if (carried != null) {
            decoder.restore(carried, first);
            carried = null;
        }
        intake = new ConnectionIntake(decoder, keySearch);
        return intake;
    }

    private boolean offer(ConnectionIntake.Reading reading) {
        if (adoptsNext) {
            adoptsNext = false;
            intake().adopt(reading);
        } else if (!intake().offer(reading)) {
            return false;
        }
        endTime = Math.max(endTime, reading.datagram().time());
        return true;
    }

    /** Passes on the repeats that proved to be no tap's. Returns false if one starts another connection. */
    private boolean offerReleased() {
        for (Datagram repeat = secondTap.nextReleased(); repeat != null; repeat = secondTap.nextReleased()) {
            if (refused != null || !offer(intake().read(repeat))) {
                refuse(repeat);
            }
        }
        return refused == null;
    }

    private void refuse(Datagram datagram) {
        refused = refused == null ? new ArrayList<>(intake().takeHeld()) : refused;
        refused.add(datagram.copy());
    }

    /** Ends the connection. Returns the datagrams that it was offered and that are not its own. */
    List<Datagram> finish() {
        secondTap.finish();
        offerReleased();
        List<Datagram> leftovers = refused == null ? new ArrayList<>() : refused;
        leftovers.addAll(intake().finish());
        leftovers.sort(Comparator.comparingLong(Datagram::number));
        return leftovers;
    }
}
