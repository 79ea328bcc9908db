package dev.unbunch.export;

import dev.unbunch.source.Dataset;
import dev.unbunch.table.Column;
import dev.unbunch.table.RowBatch;
import dev.unbunch.table.Table;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/**
 * Streams one table into a Parquet file. The library lays out the file, and {@link ColumnChunk} encodes the values: the library's record writer is slow for flat rows, and would load Hadoop for its codecs.
 */
final class ParquetTableWriter implements Closeable {
    /** Bounds memory, since every table holds one row group, and lets a dictionary's indexes be 16 bits wide. */
    static final int ROWS_A_GROUP = 1 << 15;

    /** A row group also ends with the row that takes its text beyond this many characters. */
    static final int CHARACTERS_A_GROUP = 6 << 20;

    private final ParquetFileWriter file;
    private final ColumnChunk[] columns;
    private final Map<String, String> metadata = new TreeMap<>();
    private final PageBuffers buffers = new PageBuffers();
    private int rows;
    private long characters;

    ParquetTableWriter(Path path, Table<?> table) throws IOException {
        MessageType schema = new MessageType(
                table.name(),
                table.columns().stream().map(ParquetTableWriter::field).toList());
        columns = IntStream.range(0, table.columns().size())
                .mapToObj(i -> ColumnChunk.of(
                        schema.getColumns().get(i), table.columns().get(i).type()))
                .toArray(ColumnChunk[]::new);
        file = new ParquetFileWriter(
                new LocalOutputFile(path),
                schema,
                ParquetFileWriter.Mode.CREATE,
                ParquetWriter.DEFAULT_BLOCK_SIZE,
                0,
                null,
                ParquetProperties.builder().build());
        file.start();
        metadata.put(Dataset.VERSION_KEY, Integer.toString(Dataset.VERSION));
        metadata.put(ArrowSchema.KEY, ArrowSchema.of(table.columns()));
    }

    /** Where a row group ends depends on the rows alone, and not on how they are cut into batches. */
    void write(RowBatch batch) throws IOException {
        for (int from = 0; from < batch.size(); ) {
            int to = Math.min(batch.size(), from + ROWS_A_GROUP - rows);
            while (characters + batch.characters(from, to - 1) > CHARACTERS_A_GROUP) {
                to--;
            }
            for (int i = 0; i < columns.length; i++) {
                columns[i].add(batch, i, from, to);
            }
            rows += to - from;
            characters += batch.characters(from, to);
            if (rows == ROWS_A_GROUP || characters > CHARACTERS_A_GROUP) {
                endGroup();
            }
            from = to;
        }
    }

    private void endGroup() throws IOException {
        file.startBlock(rows);
        for (ColumnChunk column : columns) {
            column.writeTo(file, buffers);
        }
        file.endBlock();
        rows = 0;
        characters = 0;
    }

    @Override
    public void close() throws IOException {
        if (rows > 0) {
            endGroup();
        }
        try {
            file.end(metadata);
        } catch (IOException e) {
            // Parquet's own message is a dump of the whole footer, without the reason.
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw cause instanceof IOException reason ? reason : e;
        }
    }

    private static Type field(Column column) {
        return (switch (column.type()) {
                    case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN);
                    case INTEGER -> Types.optional(PrimitiveTypeName.INT32);
                    case LONG -> Types.optional(PrimitiveTypeName.INT64);
                    case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE);
                    case TEXT -> Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
                    // Spark rejects nanosecond timestamps, and older DuckDB cuts them silently.
                    case TIMESTAMP ->
                        Types.optional(PrimitiveTypeName.INT64)
                                .as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MICROS));
                })
                .named(column.name());
    }
}
