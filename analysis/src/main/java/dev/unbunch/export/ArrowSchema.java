package dev.unbunch.export;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.unbunch.table.Column;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import org.apache.arrow.flatbuf.Bool;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Utf8;

/**
 * A table's columns as Arrow describes them, for a Parquet file's metadata. {@code session} is both a column and a
 * partition. pyarrow, and so pandas, reads a partition as a dictionary, and refuses a folder whose files disagree.
 */
final class ArrowSchema {
    static final String KEY = "ARROW:schema";

    private static final int CONTINUATION = -1;

    /** A member of the format's union of types. */
    private record Typed(byte type, int offset) {}

    private ArrowSchema() {}

    /** An IPC message in Base64. */
    static String of(List<Column> columns) {
        FlatBufferBuilder out = new FlatBufferBuilder();
        int fields = Schema.createFieldsVector(
                out, columns.stream().mapToInt(column -> field(out, column)).toArray());
        int schema = Schema.createSchema(out, Endianness.Little, fields, 0, 0);
        out.finish(Message.createMessage(out, MetadataVersion.V5, MessageHeader.Schema, schema, 0, 0));
        byte[] message = out.sizedByteArray();
        int padded = (message.length + 7) & ~7;
        return Base64.getEncoder()
                .encodeToString(ByteBuffer.allocate(2 * Integer.BYTES + padded)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(CONTINUATION)
                        .putInt(padded)
                        .put(message)
                        .array());
    }

    private static int field(FlatBufferBuilder out, Column column) {
        int name = out.createString(column.name());
        Typed typed = switch (column.type()) {
            case BOOLEAN -> {
                Bool.startBool(out);
                yield new Typed(Type.Bool, Bool.endBool(out));
            }
            case TEXT -> {
                Utf8.startUtf8(out);
                yield new Typed(Type.Utf8, Utf8.endUtf8(out));
            }
            case INTEGER -> new Typed(Type.Int, Int.createInt(out, Integer.SIZE, true));
            case LONG -> new Typed(Type.Int, Int.createInt(out, Long.SIZE, true));
            case DOUBLE -> new Typed(Type.FloatingPoint, FloatingPoint.createFloatingPoint(out, Precision.DOUBLE));
            case TIMESTAMP ->
                new Typed(
                        Type.Timestamp, Timestamp.createTimestamp(out, TimeUnit.MICROSECOND, out.createString("UTC")));
        };
        int dictionary = column.name().equals("session")
                ? DictionaryEncoding.createDictionaryEncoding(
                        out, 0, Int.createInt(out, Integer.SIZE, true), false, (short) 0)
                : 0;
        return Field.createField(
                out, name, true, typed.type, typed.offset, dictionary, Field.createChildrenVector(out, new int[0]), 0);
    }
}
