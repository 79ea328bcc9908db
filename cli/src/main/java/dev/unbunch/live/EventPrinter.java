package dev.unbunch.live;

import dev.unbunch.actor.Spawn;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Damage;
import dev.unbunch.session.SessionListener;
import dev.unbunch.table.Tables;
import dev.unbunch.text.Escapes;
import dev.unbunch.view.PacketLines;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Consumer;

/** Prints a line for each event of a live capture, as it happens. */
final class EventPrinter implements SessionListener {
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Consumer<String> out;

    EventPrinter(Consumer<String> out) {
        this.out = out;
    }

    private void print(long time, Connection connection, String text) {
        out.accept(CLOCK.format(Instant.ofEpochSecond(0, time)) + " #" + connection.id() + " " + text);
    }

    @Override
    public void connectionStarted(Connection connection) {
        print(
                connection.startTime(),
                connection,
                "connection " + connection.client() + " -> " + connection.server()
                        + (connection.profile().isOpaque() ? ", encrypted or compressed" : ""));
    }

    @Override
    public void message(Connection connection, Arrival arrival, ControlMessage message) {
        print(
                arrival.time(),
                connection,
                arrival.direction().label() + " " + message.type()
                        + (message.fields().isEmpty() ? "" : " " + Escapes.clip(Tables.fieldsJson(message), 200)));
    }

    @Override
    public void actorOpened(Connection connection, Actor actor) {
        Spawn spawn = actor.spawn();
        String place = spawn == null || spawn.transform() == null
                ? ""
                : " at " + spawn.transform().location();
        print(
                actor.start().time(),
                connection,
                "open " + actor.channel() + " " + PacketLines.name(connection, actor) + place);
    }

    @Override
    public void actorEnded(Connection connection, Actor actor) {
        Arrival close = actor.closedAt();
        if (close != null) {
            print(
                    close.time(),
                    connection,
                    "close " + actor.channel() + " " + PacketLines.name(connection, actor) + ": "
                            + actor.closeReason());
        }
    }

    @Override
    public void controlBunch(Connection connection, Arrival arrival, Bunch bunch) {
        if (bunch.closes() && connection.closedBy() == null) {
            print(
                    arrival.time(),
                    connection,
                    "closed by the " + arrival.direction().sender());
        }
    }

    @Override
    public void damage(Connection connection, Damage damage) {
        print(damage.arrival().time(), connection, "damaged " + damage.layer() + ": " + damage.reason());
    }
}
