package dev.unbunch.diagnose;

import dev.unbunch.bunch.Arrival;
import dev.unbunch.net.Direction;
import dev.unbunch.obstacle.Obstacle;
import dev.unbunch.packet.Packet;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Damage;
import dev.unbunch.session.Fault;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.text.Units;

/** Reports a connection of which much could not be read, since the lack of other findings then means little. */
final class ReadingWatch {
    /** A few bad packets in a short connection are no pattern. */
    private static final int MIN_FAILURES = 4;

    private final Evidence opaque = new Evidence();
    private final Evidence cut = new Evidence();
    private final Evidence damagedPackets = new Evidence();
    private final Evidence damagedBunches = new Evidence();
    private final Evidence unreadIris = new Evidence();

    void packet(Connection connection, PacketEvent event) {
        Evidence evidence =
                event.packet() instanceof Packet.Opaque ? opaque : event.packet() instanceof Packet.Cut ? cut : null;
        if (evidence != null && connection.window().contains(event.datagram().time())) {
            evidence.add(event.datagram().number(), event.datagram().time());
        }
    }

    void damage(Connection connection, Damage damage) {
        if (connection.window().contains(damage.arrival().time())) {
            (damage.fault() == Fault.Unreadable.PACKET ? damagedPackets : damagedBunches).add(damage.arrival());
        }
    }

    void unreadIris(Connection connection, Arrival arrival) {
        if (connection.window().contains(arrival.time())) {
            unreadIris.add(arrival);
        }
    }

    void finish(Connection connection, Reporter reporter) {
        long packets = count(connection, Counter.DATA_PACKETS);
        long bunches = count(connection, Counter.BUNCHES);
        Obstacle obstacle = connection.opaquePackets().obstacle();
        // One flipped bit makes a packet opaque, so without a name it takes a tenth of them.
        if (obstacle != null && opaque.count > 0 && (obstacle != Obstacle.UNKNOWN || opaque.count * 10 > packets)) {
            reporter.advise(
                    Code.OPAQUE,
                    opaque,
                    "only the timing and size of " + share(opaque.count, packets, "data packet")
                            + " are known; their content is hidden by "
                            + ObstacleText.name(
                                    obstacle, true, connection.opaquePackets().compression()),
                    ObstacleText.advice(obstacle));
        }
        if (isMany(cut.count, packets, 2)) {
            reporter.advise(
                    Code.DECODE_FAILURE,
                    cut,
                    "the capture's snap length (its limit on bytes per packet) cut off "
                            + share(cut.count, packets, "packet"),
                    "Capture whole packets; see " + ObstacleText.GUIDE + ".");
        }
        if (connection.irisLayout() == null && isMany(unreadIris.count, bunches, 4)) {
            reporter.advise(
                    Code.DECODE_FAILURE,
                    unreadIris,
                    share(unreadIris.count, bunches, "bunch")
                            + " could not be decoded, since they are Iris of an unknown version",
                    "Run one match with -UseIrisReplication=0 on both ends; see docs/iris.md.");
        }
        judgeDamage(damagedPackets, count(connection, Counter.DAMAGED_PACKETS), packets, "packet", reporter);
        judgeDamage(damagedBunches, count(connection, Counter.DAMAGED_BUNCHES), bunches, "bunch", reporter);
    }

    private static void judgeDamage(Evidence evidence, long failed, long all, String noun, Reporter reporter) {
        if (evidence.count > 0 && isMany(failed, all, 4)) {
            reporter.report(
                    Code.DECODE_FAILURE,
                    Severity.WARNING,
                    evidence,
                    share(failed, all, noun) + " could not be decoded, so totals are too low and faults may be missed");
        }
    }

    private static boolean isMany(long part, long all, int oneIn) {
        return (part >= MIN_FAILURES && part * oneIn > all) || (part > 0 && part >= all);
    }

    private static long count(Connection connection, Counter counter) {
        return connection.countsInWindow(Direction.CLIENT_TO_SERVER).get(counter)
                + connection.countsInWindow(Direction.SERVER_TO_CLIENT).get(counter);
    }

    private static String share(long part, long all, String noun) {
        return Units.count(part) + " of " + Units.count(Math.max(part, all), noun);
    }
}
