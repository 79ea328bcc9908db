package dev.unbunch.export;

import dev.unbunch.source.Dataset;
import dev.unbunch.table.Column;
import dev.unbunch.table.Table;
import dev.unbunch.text.RowWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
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
import org.jspecify.annotations.Nullable;

/**
 * Streams one table into a Parquet file. The library lays out the file, and {@link ColumnChunk} encodes the values: the library's record writer is slow for flat rows, and would load Hadoop for its codecs.
 */
final class ParquetRowWriter implements RowWriter {
    /** Bounds memory, since every table holds one row group, and lets a dictionary's indexes be 16 bits wide. */
    static final int ROWS_A_GROUP = 1 << 15;

    private static final int MAX_TEXT_BYTES = 8 << 20;

    private final ParquetFileWriter file;
    private final ColumnChunk[] columns;
    private final Map<String, String> metadata = new TreeMap<>();
    private final PageBuffers buffers = new PageBuffers();
    private int rows;

    ParquetRowWriter(Path path, Table<?> table) throws IOException {
        MessageType schema = new MessageType(
                table.name(),
                table.columns().stream().map(ParquetRowWriter::field).toList());
        columns = IntStream.range(0, table.columns().size())
                .mapToObj(i -> new ColumnChunk(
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

    @Override
    public void write(@Nullable Object[] row) throws IOException {
        writeAll(Collections.singletonList(row));
    }

    /** A column at a time, which keeps one loop and one stretch of memory busy. */
    @Override
    public void writeAll(List<@Nullable Object[]> block) throws IOException {
        if (rows + block.size() > ROWS_A_GROUP) {
            endGroup();
        }
        int textBytes = 0;
        for (int i = 0; i < columns.length; i++) {
            textBytes += columns[i].add(rows, block, i);
        }
        rows += block.size();
        if (textBytes > MAX_TEXT_BYTES) {
            endGroup();
        }
    }

    private void endGroup() throws IOException {
        file.startBlock(rows);
        for (ColumnChunk column : columns) {
            column.writeTo(file, rows, buffers);
        }
        file.endBlock();
        rows = 0;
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
