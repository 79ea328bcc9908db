package dev.unbunch.view;

import dev.unbunch.merge.Analysis;
import dev.unbunch.net.Direction;
import dev.unbunch.table.PacketLedger;
import dev.unbunch.table.PacketNotes;
import dev.unbunch.terminal.Abbreviations;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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

    private final Console console;
    private final @Nullable Integer connectionId;
    private final @Nullable Direction direction;
    private @Nullable String currentSession;

    /** Prints the packets of one connection and one direction; null stands for all. */
    public PacketLines(Console console, @Nullable Integer connectionId, @Nullable Direction direction) {
        this.direction = direction;
        this.console = console;
        this.connectionId = connectionId;
    }

    /** Feeds a ledger with notes on each packet's messages, actors and calls. */
    public static Analysis describing(PacketLedger ledger) {
        ledger.takeLateNotes();
        return (connection, session) -> {
            PacketLedger.ConnectionLedger rows = ledger.follow(connection, session);
            return rows.andThen(new PacketNotes(
                    (arrival, text) -> rows.note(text), (arrival, text) -> rows.noteOn(arrival.number(), text)));
        };
    }

    public void print(@Nullable Object[] row, String notes) {
        if ((connectionId != null && !connectionId.equals(PacketNotes.cell(row, "connection_id")))
                || (direction != null && !direction.label().equals(PacketNotes.cell(row, "direction")))) {
            return;
        }
        String session = String.valueOf(PacketNotes.cell(row, "session"));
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
            Object cell = PacketNotes.cell(row, column);
            cells.add(cell instanceof Double seconds ? Units.fixed(seconds, 6) : Objects.toString(cell, "-"));
        }
        String start = line(cells, PacketNotes.content(row));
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
