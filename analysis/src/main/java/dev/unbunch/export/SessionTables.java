package dev.unbunch.export;

import dev.unbunch.session.Decoding;
import dev.unbunch.source.Dataset;
import dev.unbunch.source.Inputs;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryJson;
import dev.unbunch.table.Table;
import dev.unbunch.task.Frontend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Sessions as tables: exports as they are, and captures decoded into a folder. */
public record SessionTables(List<Dataset> datasets, List<Summary> decoded) {
    /** Writes only the given tables of the captures. */
    public static SessionTables of(
            Inputs inputs, Decoding decoding, List<Table<?>> tables, Path folder, Frontend frontend)
            throws IOException {
        List<Dataset> datasets = new ArrayList<>();
        List<Summary> decoded = new ArrayList<>();
        Dataset target = new Dataset(Files.createDirectories(folder), Dataset.Format.PARQUET);
        DatasetWriter writer = new DatasetWriter(target, tables);
        inputs.forEachSession(frontend, capture -> decoded.add(writer.write(capture, decoding)));
        for (Dataset export : inputs.datasets()) {
            if (inputs.window().coversAll()) {
                datasets.add(export);
            } else {
                decoded.addAll(ExportWindow.cut(export, inputs.window(), writer));
            }
        }
        for (Summary summary : decoded) {
            writer.writeSummary(summary);
        }
        if (!decoded.isEmpty()) {
            datasets.add(target);
        }
        return new SessionTables(datasets, decoded);
    }

    /** The summary of all its sessions. */
    public Summary summary() {
        return Summary.combine(datasets.stream()
                .flatMap(dataset -> SummaryJson.read(dataset).stream())
                .toList());
    }

    /** What decoding warned of; with {@code named}, each warning starts with its file. */
    public List<String> warnings(boolean named) {
        return decoded.stream()
                .flatMap(summary -> (named ? summary.namedWarnings() : summary.warnings()).stream())
                .toList();
    }
}
