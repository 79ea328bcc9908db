package dev.unbunch.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.bunch.Arrival;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Damage;
import dev.unbunch.session.Delivery;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.session.SessionListener;
import java.util.ArrayList;
import java.util.List;

/** What the observer reported for some datagrams. */
public final class Observed implements SessionListener {
    public final List<Connection> connections = new ArrayList<>();
    public final List<ControlMessage> messages = new ArrayList<>();
    public final List<Actor> actors = new ArrayList<>();
    public final List<Damage> damage = new ArrayList<>();
    public final List<String> verdicts = new ArrayList<>();
    public final SessionDecoder decoder;
    public int ended;

    public Observed(ProfileChoice choice) {
        decoder = new SessionDecoder(choice, this);
    }

    /** Feeds the datagrams without finishing, so that a test sees what was delivered by then. */
    public static Observed live(List<Datagram> datagrams) {
        Observed observed = new Observed(new ProfileChoice.Infer());
        datagrams.forEach(observed.decoder::accept);
        return observed;
    }

    public static Observed of(List<Datagram> datagrams) {
        Observed observed = live(datagrams);
        observed.decoder.finish();
        return observed;
    }

    public Connection only() {
        assertEquals(1, connections.size(), "connections");
        return connections.get(0);
    }

    public long total(Counter counter) {
        return connections.stream()
                .mapToLong(connection -> connection.total(counter))
                .sum();
    }

    public List<String> debugTexts() {
        return messages.stream()
                .filter(message -> message.type() == MessageType.DEBUG_TEXT)
                .map(message -> message.text("text"))
                .toList();
    }

    @Override
    public void connectionStarted(Connection connection) {
        connections.add(connection);
    }

    @Override
    public void verdict(Connection connection, Direction direction, long sequence, Delivery delivery) {
        verdicts.add(direction.label() + " " + sequence + " " + delivery.label());
    }

    @Override
    public void message(Connection connection, Arrival arrival, ControlMessage message) {
        messages.add(message);
    }

    @Override
    public void actorOpened(Connection connection, Actor actor) {
        actors.add(actor);
    }

    @Override
    public void damage(Connection connection, Damage found) {
        damage.add(found);
    }

    @Override
    public void connectionEnded(Connection connection) {
        ended++;
    }
}
