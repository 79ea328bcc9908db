package dev.unbunch.live;

import dev.unbunch.net.Direction;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.SessionListener;
import dev.unbunch.terminal.TextTable;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The table of open connections that a live capture keeps on a terminal. */
final class ConnectionBoard implements SessionListener {
    private static final int ROWS = 10;

    /** A connection's bytes when its rates were last worked out, and those rates. */
    private record Reading(long time, long down, long up, double downRate, double upRate) {}

    private final Map<Connection, Reading> open = new LinkedHashMap<>();

    @Override
    public void connectionStarted(Connection connection) {
        open.put(connection, new Reading(connection.startTime(), 0, 0, 0, 0));
    }

    @Override
    public void connectionEnded(Connection connection) {
        open.remove(connection);
    }

    List<String> lines(long now) {
        open.replaceAll((connection, last) -> {
            double seconds = (now - last.time) / 1e9;
            long down = connection.counts(Direction.SERVER_TO_CLIENT).get(Counter.BYTES);
            long up = connection.counts(Direction.CLIENT_TO_SERVER).get(Counter.BYTES);
            return seconds < 1
                    ? last
                    : new Reading(now, down, up, (down - last.down) / seconds, (up - last.up) / seconds);
        });
        TextTable table = new TextTable(">#", "Client", "Player", "State", ">Down", ">Up", ">Loss");
        open.entrySet().stream()
                .sorted(Comparator.comparingDouble(entry -> -entry.getValue().downRate))
                .limit(ROWS)
                .sorted(Comparator.comparingInt(entry -> entry.getKey().id()))
                .forEach(entry -> {
                    Connection connection = entry.getKey();

                    table.add(
                            Integer.toString(connection.id()),
                            Escapes.clip(connection.client().toString(), 21),
                            Escapes.clip(Objects.toString(connection.login().player(), "-"), 16),
                            connection.closedBy() == null ? connection.login().outcome() : "closed",
                            Units.bytes(entry.getValue().downRate) + "/s",
                            Units.bytes(entry.getValue().upRate) + "/s",
                            Units.percent(
                                    Counter.sum(Counter.LOST, connection::total),
                                    Counter.sum(Counter.JUDGED, connection::total)));
                });
        List<String> lines = new ArrayList<>(open.isEmpty() ? List.of() : table.takeLines());
        if (open.size() > ROWS) {
            lines.add("... and " + Units.count(open.size() - ROWS, "quieter connection"));
        }
        return lines;
    }
}
