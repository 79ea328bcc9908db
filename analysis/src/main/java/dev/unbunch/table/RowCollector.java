package dev.unbunch.table;

import static java.util.Objects.requireNonNull;

import dev.unbunch.advise.Adviser;
import dev.unbunch.diagnose.Diagnoser;
import dev.unbunch.diagnose.Finding;
import dev.unbunch.diagnose.Journey;
import dev.unbunch.merge.Analysis;
import dev.unbunch.merge.Merger;
import dev.unbunch.session.Connection;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.SessionInfo;
import dev.unbunch.text.RowWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a session's rows to the tables that have a writer. */
public final class RowCollector implements Analysis {
    private final SessionInfo info;
    private final Map<Table<?>, ? extends RowWriter> writers;
    private final PacketLedger packets;
    private final Adviser adviser;

    public RowCollector(SessionInfo info, Map<Table<?>, ? extends RowWriter> writers) {
        this.info = info;
        this.writers = writers;
        adviser = new Adviser(info.id());
        packets = new PacketLedger(
                info,
                PacketLedger.NARROW_WINDOW,
                entry -> write(requireNonNull(writers.get(Tables.PACKETS)), entry.cells()));
    }

    @Override
    public SessionListener follow(Connection connection, Merger session) {
        SessionListener rows = new ConnectionRows(info, writers, session).withLedgers(connection);
        rows = writers.containsKey(SavingTable.SAVINGS) ? rows.andThen(adviser.follow(connection, session)) : rows;
        return writers.containsKey(Tables.PACKETS) ? rows.andThen(packets.follow(connection, session)) : rows;
    }

    /** Writes the rows that were held back, and those of the advice and the diagnosis. */
    public void finish(Diagnoser diagnosis) {
        packets.finish();
        adviser.savings().forEach(saving -> add(SavingTable.SAVINGS, Moment.startOf(info), saving));
        for (Finding finding : diagnosis.findings()) {

            add(FindingTables.FINDINGS, Moment.of(info, finding), finding);
        }
        for (Journey journey : diagnosis.journeys()) {
            if (info.window().from(info.startTime()).contains(journey.time())) {
                add(
                        FindingTables.JOURNEYS,
                        new Moment(info, journey.connection(), journey.packetNumber(), journey.time()),
                        journey);
            }
        }
    }

    private <T> void add(Table<T> table, Moment moment, T item) {
        RowWriter writer = writers.get(table);
        if (writer != null) {
            write(writer, table.cells(new Table.Row<>(moment, null, item)));
        }
    }

    private static void write(RowWriter writer, @Nullable Object[] cells) {
        write(writer, cells, RowWriter.textLength(cells));
    }

    static void write(RowWriter writer, @Nullable Object[] cells, long textLength) {
        try {
            writer.write(cells, textLength);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
