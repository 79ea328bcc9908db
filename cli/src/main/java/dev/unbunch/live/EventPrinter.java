package dev.unbunch.live;

import dev.unbunch.actor.Spawn;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Damage;
import dev.unbunch.session.SessionListener;
import dev.unbunch.table.PacketNotes;
import dev.unbunch.table.Tables;
import dev.unbunch.text.Escapes;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Prints a line for each event of a live capture or a playback, as it happens. */
public final class EventPrinter implements SessionListener {
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Consumer<String> out;

    private final BiFunction<Connection, Long, String> stamp;

    /** Starts each line with the time of day and the connection's number. */
    EventPrinter(Consumer<String> out) {
        this((connection, time) -> CLOCK.format(Instant.ofEpochSecond(0, time)) + " #" + connection.id(), out);
    }

    /** {@code stamp} makes the start of a line from the connection and the time. */
    public EventPrinter(BiFunction<Connection, Long, String> stamp, Consumer<String> out) {
        this.stamp = stamp;
        this.out = out;
    }

    private void print(long time, Connection connection, String text) {
        out.accept(stamp.apply(connection, time) + " " + text);
    }

    @Override
    public void connectionStarted(Connection connection) {
        if (connection.isRecording()) {
            return;
        }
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
                "open " + actor.channel() + " " + PacketNotes.name(connection, actor) + place);
    }

    @Override
    public void actorEnded(Connection connection, Actor actor) {
        Arrival close = actor.closedAt();
        if (close != null) {
            print(
                    close.time(),
                    connection,
                    "close " + actor.channel() + " " + PacketNotes.name(connection, actor) + ": "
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
