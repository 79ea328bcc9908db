package dev.unbunch.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.unbunch.files.ZstdLibrary;
import dev.unbunch.source.Dataset;
import dev.unbunch.table.BatchWriter;
import dev.unbunch.table.RowBatch;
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

/** The open files of one session's tables. */
final class SessionFiles implements BatchWriter, Closeable {
    private final Map<Table<?>, ParquetTableWriter> parquet = new LinkedHashMap<>();
    private final Map<Table<?>, RowWriter> text = new LinkedHashMap<>();
    private final List<Closeable> streams = new ArrayList<>();
    private final BackgroundWriter background = new BackgroundWriter(this::encode);

    SessionFiles(Dataset dataset, List<Table<?>> tables, LocalDate date, String session) throws IOException {
        if (dataset.format() == Dataset.Format.PARQUET) {
            // Left to itself, it would load at the first page, and fail on a thread of the background.
            ZstdLibrary.load();
        }
        for (Table<?> table : tables) {
            Path folder =
                    Files.createDirectories(dataset.root().resolve(Dataset.partition(table.name(), date, session)));
            Path file = folder.resolve("part-0" + dataset.format().extension());
            switch (dataset.format()) {
                case PARQUET -> parquet.put(table, new ParquetTableWriter(file, table));
                case JSONL ->
                    text.put(table, new JsonRowWriter(open(file), table.columnNames(), JsonRowWriter.Shape.LINES));
                case CSV -> text.put(table, new CsvRowWriter(open(file), table.columnNames(), false));
            }
        }
    }

    private Writer open(Path file) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8), 1 << 16);
        streams.add(out);
        return out;
    }

    @Override
    public void write(RowBatch batch) throws IOException {
        background.write(batch);
    }

    private void encode(RowBatch batch) throws IOException {
        RowWriter lines = text.get(batch.table());
        if (lines != null) {
            batch.writeTo(lines);
        } else {
            requireNonNull(parquet.get(batch.table())).write(batch);
        }
        batch.recycle();
    }

    @Override
    public void close() throws IOException {
        List<Closeable> all = new ArrayList<>(parquet.values());
        all.addAll(text.values());
        all.addAll(streams);
        Closeable files = () -> closeAll(all.iterator());
        try (files) {
            background.close();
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
