package dev.unbunch.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.unbunch.source.Dataset;
import dev.unbunch.table.Column;
import dev.unbunch.table.Table;
import dev.unbunch.text.RowWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Streams one table into a Parquet file. The overloads that take Hadoop's configuration are never called. */
final class ParquetRowWriter implements RowWriter {
    /** Bounds memory: every table holds one row group. */
    private static final long ROW_GROUP_BYTES = 16 << 20;

    private final ParquetWriter<@Nullable Object[]> writer;

    ParquetRowWriter(Path file, Table<?> table) throws IOException {
        writer = new Builder(file, table)
                .withConf(new PlainParquetConfiguration())
                .withCodecFactory(new ZstdCodecFactory())
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .withRowGroupSize(ROW_GROUP_BYTES)
                .withSizeStatisticsEnabled(false)
                .build();
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
        writer.write(row);
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }

    private static long micros(Instant time) {
        return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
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

    private static final class Builder extends ParquetWriter.Builder<@Nullable Object[], Builder> {
        private final Table<?> table;

        Builder(Path file, Table<?> table) {
            super(new LocalOutputFile(file));
            this.table = table;
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        protected WriteSupport<@Nullable Object[]> getWriteSupport(ParquetConfiguration configuration) {
            return new Rows(table);
        }

        @Override
        @SuppressWarnings("deprecation")
        protected WriteSupport<@Nullable Object[]> getWriteSupport(Configuration configuration) {
            return new Rows(table);
        }
    }

    private static final class Rows extends WriteSupport<@Nullable Object[]> {
        private final Table<?> table;
        private final Column[] columns;

        // Most text repeats from row to row, and encoding it again would be much of the work.
        private final @Nullable Object[] lastText;
        private final Binary[] lastBinary;
        private @Nullable RecordConsumer consumer;

        Rows(Table<?> table) {
            this.table = table;
            columns = table.columns().toArray(Column[]::new);
            lastText = new Object[columns.length];
            lastBinary = new Binary[columns.length];
        }

        @Override
        public WriteContext init(ParquetConfiguration configuration) {
            MessageType schema = new MessageType(
                    table.name(),
                    table.columns().stream().map(ParquetRowWriter::field).toList());
            return new WriteContext(schema, Map.of(Dataset.VERSION_KEY, Integer.toString(Dataset.VERSION)));
        }

        @Override
        @SuppressWarnings("deprecation")
        public WriteContext init(Configuration configuration) {
            return init(new PlainParquetConfiguration());
        }

        @Override
        public void prepareForWrite(RecordConsumer recordConsumer) {
            consumer = recordConsumer;
        }

        @Override
        public void write(@Nullable Object[] row) {
            RecordConsumer out = requireNonNull(consumer);
            out.startMessage();
            for (int i = 0; i < row.length; i++) {
                Object cell = row[i];
                if (cell != null) {
                    out.startField(columns[i].name(), i);
                    add(out, i, cell);
                    out.endField(columns[i].name(), i);
                }
            }
            out.endMessage();
        }

        private void add(RecordConsumer out, int index, Object cell) {
            switch (columns[index].type()) {
                case BOOLEAN -> out.addBoolean((Boolean) cell);
                case INTEGER -> out.addInteger(((Number) cell).intValue());
                case LONG -> out.addLong(((Number) cell).longValue());
                case DOUBLE -> out.addDouble(((Number) cell).doubleValue());
                case TIMESTAMP -> out.addLong(micros((Instant) cell));
                case TEXT -> {
                    if (!cell.equals(lastText[index])) {
                        lastText[index] = cell;
                        lastBinary[index] =
                                Binary.fromConstantByteArray(cell.toString().getBytes(UTF_8));
                    }
                    out.addBinary(lastBinary[index]);
                }
            }
        }
    }
}
