package dev.unbunch.files;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads a small text file that a person or a spreadsheet wrote: UTF-8, UTF-16 or Windows' own code page. */
public final class TypedFile {
    /** A row of CSV, with its cells trimmed. */
    public record Row(int line, List<String> cells) {}

    private static final int MAX_BYTES = 16 << 20;

    private TypedFile() {}

    /** Whether a file starts as text does, which no capture or recording does. */
    public static boolean isText(Path file) {
        try (InputStream in = Files.isRegularFile(file) ? Files.newInputStream(file) : InputStream.nullInputStream()) {
            return decode(in.readNBytes(64)).matches("\uFEFF?[\\s\\p{Print}]{4}\\P{Cc}*(\\s\\P{Cc}*)*");
        } catch (IOException e) {
            return false;
        }
    }

    public static String read(Path file) {
        return decode(readBytes(file, MAX_BYTES)).replaceFirst("^\uFEFF", "");
    }

    public static byte[] readBytes(Path file, int maxBytes) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw CommandException.failure(
                        file + ": it is larger than " + (maxBytes >> 20) + " MiB; is it the right file?");
            }
            return bytes;
        } catch (IOException e) {
            throw CommandException.failure(file, e);
        }
    }

    private static String decode(byte[] bytes) {
        if (bytes.length >= 2 && (bytes[0] == -1 || bytes[1] == 0)) {
            return new String(bytes, StandardCharsets.UTF_16LE);
        } else if (bytes.length >= 2 && (bytes[0] == -2 || bytes[0] == 0)) {
            return new String(bytes, StandardCharsets.UTF_16BE);
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        return text.contains("\uFFFD") ? new String(bytes, Charset.forName("windows-1252")) : text;
    }

    /** The rows that hold anything. The first line shows whether commas, semicolons or tabs separate the cells. */
    public static List<Row> readCsv(Path file) {
        String text = read(file).replaceFirst("^sep=.", "");
        String heading =
                text.lines().filter(line -> !line.isBlank()).findFirst().orElse("");
        char separator = heading.contains("\t") && !heading.contains(",") ? '\t' : heading.contains(";") ? ';' : ',';
        List<Row> rows = new ArrayList<>();
        try (CsvParser parser =
                new CsvFactory().enable(CsvParser.Feature.TRIM_SPACES).createParser(text)) {
            parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
            while (parser.nextToken() != null) {
                List<String> cells = new ArrayList<>();
                int line = parser.currentLocation().getLineNr();
                while (parser.nextToken() == JsonToken.VALUE_STRING) {
                    cells.add(parser.getText().replace('\u00A0', ' ').strip());
                }
                if (!cells.stream().allMatch(String::isEmpty)) {
                    rows.add(new Row(line, cells));
                }
            }
        } catch (IOException e) {
            throw CommandException.failure(
                    file + ": after " + Units.count(rows.size(), "row") + " it is not CSV; check the quotation marks");
        }
        return rows;
    }
}
