package dev.unbunch.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON that is also safe to show on a terminal. */
public final class Json {
    private static final JsonFactory FACTORY = newFactory();

    private Json() {}

    public static JsonFactory newFactory() {
        return new JsonFactoryBuilder()
                .characterEscapes(new TerminalEscapes())
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .rootValueSeparator("")
                .build();
    }

    /** A cell, as {@link RowWriter} describes them, as JSON text. Anything else is written as its string. */
    public static String toText(Object value) {
        return append(new StringBuilder(128), value).toString();
    }

    /** A plain value as one cell of text: a string as it is, and anything else as JSON. */
    public static @Nullable String cell(@Nullable Object value) {
        return value == null ? null : value instanceof String text ? text : CsvRowWriter.text(value);
    }

    /** An export has millions of small values, and a generator for each would cost more than writing them does. */
    static StringBuilder append(StringBuilder out, @Nullable Object value) {
        if (value instanceof Double number) {
            return Double.isFinite(number) ? Decimals.append(out, number) : out.append("null");
        } else if (value instanceof String text) {
            return appendString(out, text);
        } else if (value == null || (value instanceof Float number && !Float.isFinite(number))) {
            return out.append("null");
        } else if (value instanceof Number || value instanceof Boolean) {
            return out.append(value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString());
        } else if (value instanceof Map<?, ?> members) {
            return appendObject(out, members);
        } else if (value instanceof List<?> items) {
            return appendArray(out, items);
        }
        return appendString(out, value.toString());
    }

    private static StringBuilder appendObject(StringBuilder out, Map<?, ?> members) {
        int start = out.append('{').length();
        members.forEach((key, member) -> {
            if (out.length() > start) {
                out.append(',');
            }
            append(appendString(out, String.valueOf(key)).append(':'), member);
        });
        return out.append('}');
    }

    private static StringBuilder appendArray(StringBuilder out, List<?> items) {
        int start = out.append('[').length();
        for (Object item : items) {
            append(out.length() > start ? out.append(',') : out, item);
        }
        return out.append(']');
    }

    private static StringBuilder appendString(StringBuilder out, String text) {
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character < ' ' || character > '~' || character == '"' || character == '\\') {
                return out.append(escaped(text));
            }
        }
        return out.append('"').append(text).append('"');
    }

    private static String escaped(String text) {
        StringWriter out = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            json.writeString(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString();
    }

    private static final class TerminalEscapes extends CharacterEscapes {
        private static final long serialVersionUID = 1L;

        private final int[] codes = standardAsciiEscapesForJSON();

        TerminalEscapes() {
            codes[0x7F] = ESCAPE_STANDARD;
        }

        @Override
        public int[] getEscapeCodesForAscii() {
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return Escapes.isUnsafe(character)
                    ? new SerializedString("\\u" + HexFormat.of().toHexDigits((char) character))
                    : null;
        }
    }
}
