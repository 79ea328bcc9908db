package dev.unbunch.table;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.NetObject;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.SessionInfo;
import dev.unbunch.text.Units;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says in a few words what each packet of a connection held: its messages, openings, calls and closes. */
public final class PacketNotes implements SessionListener {
    private static final Map<String, Integer> COLUMNS = Tables.PACKETS.columnNames().stream()
            .collect(Collectors.toUnmodifiableMap(name -> name, Tables.PACKETS::indexOf));

    private final BiConsumer<Arrival, String> notes;
    private final BiConsumer<Arrival, String> lateNotes;

    /** {@code lateNotes} takes those that may come long after their packet. */
    public PacketNotes(BiConsumer<Arrival, String> notes, BiConsumer<Arrival, String> lateNotes) {
        this.notes = notes;
        this.lateNotes = lateNotes;
    }

    @Override
    public void message(Connection connection, Arrival arrival, ControlMessage message) {
        notes.accept(arrival, message.type().toString());
    }

    @Override
    public boolean wantsUpdates() {
        return true;
    }

    @Override
    public void updated(Connection connection, ObjectUpdate update) {
        update.reading().calls().stream()
                .map(MemberValue::name)
                .filter(Objects::nonNull)
                .collect(Collectors.groupingBy(name -> name, LinkedHashMap::new, Collectors.counting()))
                .forEach((name, count) ->
                        lateNotes.accept(update.arrival(), name + "()" + (count == 1 ? "" : " x" + count)));
    }

    @Override
    public void actorOpened(Connection connection, Actor actor) {
        if (actor.wasOpeningSeen()) {
            notes.accept(
                    actor.start(),
                    (actor.channel() == Actor.NO_CHANNEL ? "create" : "open " + actor.channel()) + " "
                            + name(connection, actor));
        }
    }

    @Override
    public void actorEnded(Connection connection, Actor actor) {
        Arrival close = actor.closedAt();
        if (actor.channel() == Actor.NO_CHANNEL && close != null) {
            lateNotes.accept(close, "destroy " + name(connection, actor));
        }
    }

    @Override
    public void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
        if (resent) {
            notes.accept(arrival(packet), "resend on " + bunch.channel());
        } else if (bunch.closes()) {
            notes.accept(
                    arrival(packet),
                    "close "
                            + (bunch.channel() == ChannelType.CONTROL_INDEX
                                    ? "connection"
                                    : bunch.channel() + " " + bunch.closeReason()));
        }
    }

    /** What the events of its bunches call a packet. */
    public static Arrival arrival(PacketEvent packet) {
        return new Arrival(
                packet.direction(),
                packet.datagram().number(),
                packet.datagram().time(),
                packet.sequence());
    }

    /** An actor's class, or a placed actor's own name. */
    public static String name(Connection connection, Actor actor) {
        return Objects.toString(knownName(connection, actor), "an unknown actor");
    }

    /** The same, or null if it is not known. */
    public static @Nullable String knownName(Connection connection, Actor actor) {
        NetObject object = connection.objects().get(actor.namingGuid());
        return object == null ? connection.labelOf(actor) : object.className();
    }

    /** What kind of packet it is, such as {@code 3 bunches}. */
    public static String content(SessionInfo session, Connection connection, PacketEvent packet) {
        return content(new PacketRow(session, connection, packet).cells());
    }

    /** The same for a row of {@code packets}. */
    public static String content(@Nullable Object[] row) {
        String order = Objects.equals(cell(row, "duplicate"), true)
                ? "duplicate, "
                : Objects.equals(cell(row, "reordered"), true) ? "late, " : "";
        if (cell(row, "handshake") != null) {
            return "handshake " + cell(row, "handshake");
        } else if (cell(row, "bunches") instanceof Integer bunches) {
            return order + (bunches == 0 ? "acks only" : Units.count(bunches, "bunch"));
        }
        return order
                + switch (PacketStatus.ofCell(cell(row, "status"))) {
                    case CUT -> "cut by the snap length";
                    case ENCRYPTED -> "encrypted or compressed";
                    default -> "damaged at bit " + cell(row, "error_bit") + ": " + cell(row, "error");
                };
    }

    /** A cell of a row of {@code packets}. */
    public static @Nullable Object cell(@Nullable Object[] row, String column) {
        return row[requireNonNull(COLUMNS.get(column))];
    }
}
