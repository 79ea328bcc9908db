package dev.unbunch.export;

import dev.unbunch.session.Decoding;
import dev.unbunch.source.Dataset;
import dev.unbunch.source.OpenSession;
import dev.unbunch.source.SessionInfo;
import dev.unbunch.sql.Database;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryCollector;
import dev.unbunch.summary.SummaryJson;
import dev.unbunch.table.RowCollector;
import dev.unbunch.table.Table;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.text.RowWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Writes sessions into a folder that nothing else reads yet. */
public final class DatasetWriter {
    private final Dataset dataset;
    private final List<Table<?>> tables;
    private final Map<String, LocalDate> sessions = new ConcurrentHashMap<>();

    public DatasetWriter(Dataset dataset, List<Table<?>> tables) {
        this.dataset = dataset;
        this.tables = tables;
    }

    /** Decodes a capture into the tables. */
    public Summary write(OpenSession capture, Decoding decoding) {
        SessionInfo info = capture.info();
        try (SessionFiles files = open(info.id(), info.start(), tables)) {
            RowCollector rows = new RowCollector(info, tables, files);
            SummaryCollector collector = new SummaryCollector(capture, decoding);
            Summary summary = collector.collect(rows);
            rows.finish(collector.diagnosis());
            return summary;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Copies one session of another export.
     *
     * @param present the tables that the session has. An empty table in place of another would say that there was nothing to put in it.
     */
    public void copy(Database source, Summary.Session session, Predicate<Table<?>> present) throws IOException {
        List<Table<?>> copied = tables.stream().filter(present).toList();
        try (SessionFiles files = open(session.session(), Instant.parse(session.start()), copied)) {
            for (Table<?> table : copied) {
                try (RowWriter rows = files.rowsOf(table)) {
                    source.scan(table, "WHERE session = " + Database.literal(session.session()), rows);
                }
            }
        }
    }

    private SessionFiles open(String session, Instant start, List<Table<?>> written) throws IOException {
        // The id becomes a file name, and one from another export could be anything.
        if (!session.matches("[A-Za-z0-9_-]+")) {
            throw new DataAccessException("'" + session + "' is not a session id that unbunch wrote");
        }
        LocalDate date = LocalDate.ofInstant(start, ZoneOffset.UTC);
        sessions.put(session, date);
        return new SessionFiles(dataset, written, date, session);
    }

    public void writeSummary(Summary summary) throws IOException {
        Files.createDirectories(dataset.root().resolve(Dataset.SUMMARIES));
        try (Writer out = Files.newBufferedWriter(
                dataset.root().resolve(Dataset.summary(summary.sessions().get(0).session())))) {
            SummaryJson.write(summary, out);
        }
    }

    /** The sessions written so far, with the date of each. */
    public Map<String, LocalDate> sessions() {
        return Collections.unmodifiableMap(sessions);
    }
}
