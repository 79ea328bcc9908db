package dev.unbunch.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Writes a session's rows to some of the tables. Each shard fills batches of its own and hands them over through the merger, so a table's rows come in the order in which one thread would have made them.
 */
public final class RowCollector implements Analysis {
    private final SessionInfo info;
    private final Map<Table<?>, Table<?>> tables = new HashMap<>();
    private final BatchWriter out;
    private final RowBatch.Pool pool = new RowBatch.Pool();

    /** For the rows that are made on the session's side. */
    private final OpenBatches shared;

    /** One instance, since the merger keeps a buffer under its factory. */
    private final Function<Merger, OpenBatches> ofShard = this::batchesOfShard;

    private final PacketLedger packets;
    private final Adviser adviser;

    public RowCollector(SessionInfo info, Collection<Table<?>> written, BatchWriter out) {
        this.info = info;
        written.forEach(table -> tables.put(table.whole(), table));
        this.out = out;
        shared = new OpenBatches(tables, pool, false, this::write);
        adviser = new Adviser(info.id());
        packets =
                new PacketLedger(info, PacketLedger.NARROW_WINDOW, packet -> shared.add(Tables.PACKETS, packet.row()));
    }

    /** For writers that take a row at a time. */
    public RowCollector(SessionInfo info, Map<Table<?>, ? extends RowWriter> writers) {
        this(info, writers.keySet(), batch -> {
            batch.writeTo(requireNonNull(writers.get(batch.table())));
            batch.recycle();
        });
    }

    @Override
    public SessionListener follow(Connection connection, Merger session) {
        SessionListener rows = new ConnectionRows(
                        info, tables.keySet(), () -> requireNonNullElse(session.buffer(ofShard), shared))
                .withLedgers(connection);
        rows = tables.containsKey(SavingTable.SAVINGS) ? rows.andThen(adviser.follow(connection, session)) : rows;
        return tables.containsKey(Tables.PACKETS) ? rows.andThen(packets.follow(connection, session)) : rows;
    }

    /** Writes the rows that were held back, and those of the advice and the diagnosis. */
    public void finish(Diagnoser diagnosis) {
        packets.finish();
        adviser.savings().forEach(saving -> shared.add(SavingTable.SAVINGS, ofSession(saving)));
        diagnosis.findings().forEach(finding -> shared.add(FindingTables.FINDINGS, rowOf(finding)));
        for (Journey journey : diagnosis.journeys()) {
            if (info.window().from(info.startTime()).contains(journey.time())) {
                shared.add(
                        FindingTables.JOURNEYS,
                        new Row<>(info, journey.connection(), journey.packetNumber(), journey.time(), journey));
            }
        }
        shared.flush();
    }

    private <T> Row<T> ofSession(T item) {
        return new Row<>(info, Row.NO_CONNECTION, 0, info.startTime(), item);
    }

    private Row<Finding> rowOf(Finding finding) {
        if (finding.connectionId() == Finding.NO_CONNECTION) {
            return ofSession(finding);
        }
        long packet =
                finding.packetNumbers().isEmpty() ? 0 : finding.packetNumbers().get(0);
        return new Row<>(
                info, finding.connectionId(), packet, info.startTime() + Math.round(finding.time() * 1e9), finding);
    }

    private OpenBatches batchesOfShard(Merger session) {
        return new OpenBatches(
                tables,
                pool,
                true,
                batch -> session.execute(
                        () -> {
                            shared.flush(batch.table().whole());
                            write(batch);
                        },
                        batch.weight()));
    }

    private void write(RowBatch batch) {
        try {
            out.write(batch);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
