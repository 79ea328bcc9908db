package dev.unbunch.analysis;

import dev.unbunch.advise.Adviser;
import dev.unbunch.advise.Saving;
import dev.unbunch.diagnose.Finding;
import dev.unbunch.diagnose.Overrides;
import dev.unbunch.export.SessionTables;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.merge.Analysis;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Dataset;
import dev.unbunch.source.Inputs;
import dev.unbunch.sql.Database;
import dev.unbunch.sql.StoredFindings;
import dev.unbunch.sql.StoredSavings;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryCollector;
import dev.unbunch.summary.SummaryJson;
import dev.unbunch.table.FindingTables;
import dev.unbunch.table.RowCollector;
import dev.unbunch.table.SavingTable;
import dev.unbunch.table.Table;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.Frontend;
import dev.unbunch.text.RowWriter;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Answers a question for captures and recordings by decoding them, and for exports from what they have stored. */
public record SessionReader(Inputs inputs, Decoding decoding, Frontend frontend) {
    /** Its components are the keys of {@code diagnose --json}. The findings come worst first. */
    public record Diagnosis(List<Finding> findings, List<String> warnings) {}

    /** A session's advice, largest first, and the summary that says what it rests on. */
    public record Advised(Summary summary, List<Saving> savings) {}

    /** A session of an export that is older than the table of savings is not among {@code sessions}, but warned of. */
    public record Advice(List<Advised> sessions, List<String> warnings) {}

    public Summary summary() {
        List<Summary> summaries = new ArrayList<>();
        inputs.forEachSession(frontend, source -> summaries.add(new SummaryCollector(source, decoding).collect()));
        if (inputs.window().coversAll()) {
            inputs.datasets().forEach(dataset -> summaries.addAll(SummaryJson.read(dataset)));
        } else {
            summaries.addAll(cutExports());
        }
        return Summary.combine(summaries);
    }

    private List<Summary> cutExports() {
        if (inputs.datasets().isEmpty()) {
            return List.of();
        }
        try (ScratchFolder scratch = ScratchFolder.temporary()) {
            return SessionTables.of(
                            new Inputs(List.of(), inputs.datasets(), false, inputs.window()),
                            decoding,
                            List.of(),
                            scratch.path(),
                            frontend)
                    .decoded();
        } catch (IOException e) {
            throw new DataAccessException("the exported tables", e);
        }
    }

    /** {@code overrides} do not reach an export, which is diagnosed already. */
    public Diagnosis diagnose(Overrides overrides) {
        List<Finding> findings = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        inputs.forEachSession(frontend, source -> {
            SummaryCollector collector = new SummaryCollector(source, decoding, overrides);
            warnings.addAll(warningsOf(collector.collect(Analysis.WANTING_UPDATES)));
            findings.addAll(collector.diagnosis().findings());
        });
        warnings.addAll(readStored(
                FindingTables.FINDINGS,
                "diagnose",
                database -> StoredFindings.read(database, "main").stream()
                        .filter(finding -> finding.connectionId() == Finding.NO_CONNECTION
                                || inputs.window().contains(finding.time()))
                        .forEach(findings::add)));
        if (!inputs.datasets().isEmpty() && !inputs.window().coversAll()) {
            warnings.add(
                    "an export is diagnosed already, so these are the findings that began in the window, with the figures of the whole session; the capture gives those of the window");
        }
        findings.sort(Finding.WORST_FIRST);
        return new Diagnosis(findings, warnings);
    }

    /** Each session is advised on its own. */
    public Advice advise() {
        List<Advised> sessions = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        inputs.forEachSession(frontend, source -> {
            Adviser adviser = new Adviser(source.info().id());
            Summary summary = new SummaryCollector(source, decoding).collect(adviser);
            warnings.addAll(warningsOf(summary));
            sessions.add(new Advised(summary, adviser.savings()));
        });
        readStored(SavingTable.SAVINGS, "advise on", database -> {
            Map<String, List<Saving>> stored =
                    StoredSavings.read(database, "main").stream().collect(Collectors.groupingBy(Saving::session));
            for (Dataset dataset : inputs.datasets()) {
                // Sessions can be appended to an older export, so each is asked for its own file.
                for (Summary summary : SummaryJson.read(dataset)) {
                    Summary.Session session = summary.sessions().get(0);
                    if (dataset.holds(SavingTable.SAVINGS.name(), session.session(), Instant.parse(session.start()))) {
                        sessions.add(new Advised(summary, stored.getOrDefault(session.session(), List.of())));
                    } else {
                        warnings.add(dataset.root() + " has no table of savings for " + session.session()
                                + ", which an older unbunch exported; give the capture itself");
                    }
                }
            }
        });
        return new Advice(sessions, warnings);
    }

    /** Writes the rows of a table, and returns the warnings. */
    List<String> scan(Table<?> table, RowWriter writer) {
        List<String> warnings = new ArrayList<>();
        inputs.forEachSession(frontend, source -> {
            RowCollector rows = new RowCollector(source.info(), Map.of(table, writer));
            SummaryCollector collector = new SummaryCollector(source, decoding);
            warnings.addAll(warningsOf(collector.collect(rows)));
            rows.finish(collector.diagnosis());
        });
        warnings.addAll(readStored(table, "read", database -> database.scan(table, "", writer)));
        return warnings;
    }

    private List<String> warningsOf(Summary summary) {
        return inputs.each() ? summary.namedWarnings() : summary.warnings();
    }

    private interface Reading {
        void readFrom(Database database) throws IOException;
    }

    /** Returns a warning for each export that is older than the table. {@code verb} says what to do instead. */
    private List<String> readStored(Table<?> table, String verb, Reading reading) {
        List<String> warnings = new ArrayList<>();
        if (inputs.datasets().isEmpty()) {
            return warnings;
        }
        try (Database database = new Database(inputs.datasets(), List.of(table))) {
            reading.readFrom(database);
            for (Dataset dataset : inputs.datasets()) {
                if (dataset.parts(table.name()).isEmpty()) {
                    warnings.add(
                            dataset.root() + " has no table of " + table.name() + "; " + verb + " the capture itself");
                }
            }
        } catch (IOException e) {
            throw new DataAccessException("the exported tables", e);
        }
        return warnings;
    }
}
