package dev.unbunch.table;

import dev.unbunch.net.Direction;
import dev.unbunch.session.Bursts;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.SessionInfo;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Cuts one connection's link into seconds. */
final class TimelineLedger implements SessionListener {

    /** One direction in one second. */
    static final class Flow {
        long packets;
        long bytes;
        long lost;
        long judged;

        /** Takes what the connection has counted since the {@code earlier} seconds, and adds it to those. */
        void takeVerdicts(Counts counts, Flow earlier) {
            lost = Math.max(0, Counter.sum(Counter.LOST, counts::get) - earlier.lost);
            judged = Math.max(0, Counter.sum(Counter.JUDGED, counts::get) - earlier.judged);
            earlier.lost += lost;
            earlier.judged += judged;
        }
    }

    /** One second in which the connection had a packet. Times are in nanoseconds. */
    static final class Second {
        final long number;
        final long firstPacket;
        final Flow up = new Flow();
        final Flow down = new Flow();
        long roundTrip;
        long roundTrips;
        long ticks;
        long tickTime;
        long longestTick;

        Second(long number, long firstPacket) {
            this.number = number;
            this.firstPacket = firstPacket;
        }
    }

    static final Table<Second> TABLE = new Table<>(
            "timeline", "One row per connection and second in which it had a packet.", TimelineLedger::columns);

    private final SessionInfo session;
    private final Consumer<Second> out;
    private @Nullable Second current;
    private final Flow earlierUp = new Flow();
    private final Flow earlierDown = new Flow();
    private Bursts bursts = new Bursts();

    TimelineLedger(SessionInfo session, Consumer<Second> out) {
        this.session = session;
        this.out = out;
    }

    private static void columns(Columns<Second> table) {
        table.wide("second", "Whole seconds from the session's start.", row -> row.item().number);
        for (Direction direction : Direction.values()) {
            Function<Row<Second>, Flow> flow = row -> direction.fromServer() ? row.item().down : row.item().up;
            table.wide(
                            direction.label() + "_packets",
                            "Packets from the " + direction.sender() + ".",
                            row -> flow.apply(row).packets)
                    .wide(direction.label() + "_bytes", "Their UDP payload.", row -> flow.apply(row).bytes)
                    .wide(
                            direction.label() + "_lost",
                            "Its packets that the receiver reported as lost in this second.",
                            row -> flow.apply(row).lost)
                    .wide(
                            direction.label() + "_judged",
                            "Those that the receiver reported in this second, as received or as lost. Loss is the share of these.",
                            row -> flow.apply(row).judged);
        }
        table.real(
                        "round_trip_ms",
                        "The mean round trip, with each end's wait for its tick.",
                        row -> row.item().roundTrips == 0
                                ? row.none()
                                : row.item().roundTrip / 1e6 / row.item().roundTrips)
                .real(
                        "tick_ms",
                        "The mean time between the server's bursts.",
                        row -> row.item().ticks == 0 ? row.none() : row.item().tickTime / 1e6 / row.item().ticks)
                .real(
                        "longest_tick_ms",
                        "The longest of those.",
                        row -> row.item().ticks == 0 ? row.none() : row.item().longestTick / 1e6);
    }

    @Override
    public void packet(Connection connection, PacketEvent event) {
        long time = event.datagram().time();
        if (!connection.window().contains(time)) {
            bursts = new Bursts();
            return;
        }
        long number = (long) Math.floor(session.seconds(time));
        if (current == null || number > current.number) {
            connectionEnded(connection);
            current = new Second(number, event.datagram().number());
        }
        Flow flow = event.direction().fromServer() ? current.down : current.up;
        flow.packets++;
        flow.bytes += event.datagram().size();
        if (connection.timing().latestRoundTrip() >= 0) {
            current.roundTrip += connection.timing().latestRoundTrip();
            current.roundTrips++;
        }
        if (connection.gaps().endsAt(event.datagram().number())) {
            bursts = new Bursts();
        }
        long spacing = event.direction().fromServer() && !event.packet().isHandshake() ? bursts.add(time) : -1;
        if (spacing >= 0) {
            current.ticks++;
            current.tickTime += spacing;
            current.longestTick = Math.max(current.longestTick, spacing);
        }
    }

    @Override
    public void connectionEnded(Connection connection) {
        if (current != null) {
            current.up.takeVerdicts(connection.countsInWindow(Direction.CLIENT_TO_SERVER), earlierUp);
            current.down.takeVerdicts(connection.countsInWindow(Direction.SERVER_TO_CLIENT), earlierDown);
            out.accept(current);
        }
    }
}
