package dev.unbunch.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unbunch.files.ZstdLibrary;
import dev.unbunch.source.Dataset;
import dev.unbunch.table.Table;
import dev.unbunch.text.CsvRowWriter;
import dev.unbunch.text.JsonRowWriter;
import dev.unbunch.text.RowWriter;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The open files of one session's tables. */
final class SessionFiles implements Closeable {
    private final Map<Table<?>, RowWriter> writers = new LinkedHashMap<>();
    private final List<Closeable> streams = new ArrayList<>();
    private final BackgroundWriter background = new BackgroundWriter();

    SessionFiles(Dataset dataset, List<Table<?>> tables, LocalDate date, String session) throws IOException {
        if (dataset.format() == Dataset.Format.PARQUET) {
            // Left to itself, it would load at the first page, and fail on a thread of the background.
            ZstdLibrary.load();
        }
        for (Table<?> table : tables) {
            Path folder =
                    Files.createDirectories(dataset.root().resolve(Dataset.partition(table.name(), date, session)));
            Path file = folder.resolve("part-0" + dataset.format().extension());
            writers.put(
                    table,
                    background.before(
                            switch (dataset.format()) {
                                case PARQUET -> new ParquetRowWriter(file, table);
                                case JSONL ->
                                    new JsonRowWriter(text(file), table.columnNames(), JsonRowWriter.Shape.LINES);
                                case CSV -> new CsvRowWriter(text(file), table.columnNames(), false);
                            }));
        }
    }

    private Writer text(Path file) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8), 1 << 16);
        streams.add(out);
        return out;
    }

    Map<Table<?>, RowWriter> writers() {
        return writers;
    }

    @Override
    public void close() throws IOException {
        try (background) {
            closeAll(Stream.<Closeable>concat(writers.values().stream(), streams.stream())
                    .iterator());
        }
    }

    /** In order, and each one even if an earlier one fails. */
    private static void closeAll(Iterator<Closeable> files) throws IOException {
        if (files.hasNext()) {
            Closeable rest = () -> closeAll(files);
            try (rest) {
                files.next().close();
            }
        }
    }
}
