package dev.unbunch.view;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.NetObject;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.merge.Analysis;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import dev.unbunch.table.PacketLedger;
import dev.unbunch.table.PacketStatus;
import dev.unbunch.table.Tables;
import dev.unbunch.terminal.Abbreviations;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints rows of the {@code packets} table, one line each, with a few words on what each packet held. */
public final class PacketLines {
    private static final List<String> SHOWN =
            List.of("packet_number", "time", "connection_id", "direction", "bytes", "seq", "ack", "delivery");
    private static final List<String> HEADINGS =
            List.of("Packet", "Time", "Conn", "Dir", "Bytes", "Seq", "Ack", "Delivery");

    /** Fixed, so that lines stream. Negative widths align to the left. */
    private static final int[] WIDTHS = {7, 11, 4, -3, 5, 5, 5, -12};

    private static final String INDENT = " ".repeat(8);
    private static final int MIN_ROOM = 20;

    private final Map<String, Integer> index = new HashMap<>();
    private final Console console;
    private final @Nullable Integer connectionId;
    private final @Nullable Direction direction;
    private @Nullable String currentSession;

    /** Prints the packets of one connection and one direction; null stands for all. */
    public PacketLines(Console console, @Nullable Integer connectionId, @Nullable Direction direction) {
        this.direction = direction;
        this.console = console;
        this.connectionId = connectionId;
        Tables.PACKETS.columnNames().forEach(name -> index.put(name, index.size()));
    }

    /** Feeds a ledger with notes on each packet's messages, actors and calls. */
    public static Analysis describing(PacketLedger ledger) {
        ledger.takeLateNotes();
        return (connection, session) -> describing(ledger.follow(connection, session));
    }

    private static SessionListener describing(PacketLedger.ConnectionLedger ledger) {
        return ledger.andThen(new SessionListener() {
            @Override
            public void message(Connection connection, Arrival arrival, ControlMessage message) {
                ledger.note(message.type().toString());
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
                        .forEach((name, count) -> ledger.noteOn(
                                update.arrival().number(), name + "()" + (count == 1 ? "" : " x" + count)));
            }

            @Override
            public void actorOpened(Connection connection, Actor actor) {
                if (actor.wasOpeningSeen()) {
                    ledger.note((actor.channel() == Actor.NO_CHANNEL ? "create" : "open " + actor.channel()) + " "
                            + name(connection, actor));
                }
            }

            @Override
            public void actorEnded(Connection connection, Actor actor) {
                Arrival close = actor.closedAt();
                if (actor.channel() == Actor.NO_CHANNEL && close != null) {
                    ledger.noteOn(close.number(), "destroy " + name(connection, actor));
                }
            }

            @Override
            public void bunch(
                    Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
                if (resent) {
                    ledger.note("resend on " + bunch.channel());
                } else if (bunch.closes()) {
                    ledger.note("close "
                            + (bunch.channel() == ChannelType.CONTROL_INDEX
                                    ? "connection"
                                    : bunch.channel() + " " + bunch.closeReason()));
                }
            }
        });
    }

    /** An actor's class, or a placed actor's own name. */
    public static String name(Connection connection, Actor actor) {
        NetObject object = connection.objects().get(actor.namingGuid());
        return object == null ? Objects.toString(connection.labelOf(actor), "an unknown actor") : object.className();
    }

    public void print(@Nullable Object[] row, String notes) {
        if ((connectionId != null && !connectionId.equals(cell(row, "connection_id")))
                || (direction != null && !direction.label().equals(cell(row, "direction")))) {
            return;
        }
        String session = String.valueOf(cell(row, "session"));
        if (!session.equals(currentSession)) {
            if (currentSession != null) {
                console.println("");
                console.heading("Session " + session);
            }
            currentSession = session;
            console.heading(line(HEADINGS, "Content"));
        }
        List<String> cells = new ArrayList<>();
        for (String column : SHOWN) {
            Object cell = cell(row, column);
            cells.add(cell instanceof Double seconds ? Units.fixed(seconds, 6) : Objects.toString(cell, "-"));
        }
        String start = line(cells, content(row));
        if (notes.isEmpty() || console.width() == 0 || start.length() + 2 + notes.length() <= console.width()) {
            console.println(start + (notes.isEmpty() ? "" : ": " + notes));
        } else {
            console.println(start + ":");
            printBelow(notes);
        }
    }

    /** A terminal would break the line inside a name. */
    private void printBelow(String notes) {
        int room = Math.max(MIN_ROOM, console.width() - INDENT.length());
        String line = "";
        for (String note : Escapes.visible(notes).split("(?<=,) ", -1)) {
            if (!line.isEmpty() && line.length() + 1 + note.length() > room) {
                console.println(INDENT + line);
                line = "";
            }
            line += (line.isEmpty() ? "" : " ") + Abbreviations.of(note, room);
        }
        console.println(INDENT + line);
    }

    public boolean hasPrinted() {
        return currentSession != null;
    }

    private String content(@Nullable Object[] row) {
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

    private @Nullable Object cell(@Nullable Object[] row, String column) {
        return row[requireNonNull(index.get(column))];
    }

    private static String line(List<String> cells, String content) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < cells.size(); i++) {
            String padding =
                    " ".repeat(Math.max(0, Math.abs(WIDTHS[i]) - cells.get(i).length()));
            line.append(WIDTHS[i] < 0 ? cells.get(i) + padding : padding + cells.get(i))
                    .append(' ');
        }
        return line.append(content).toString();
    }
}
