package dev.unbunch.loadtest;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.unbunch.files.TextFile;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads a small CSV file as a spreadsheet writes it. */
final class CsvFile {
    /** A row of CSV, with its cells trimmed. */
    record Row(int line, List<String> cells) {}

    private CsvFile() {}

    /** The rows that hold anything. The first line shows whether commas, semicolons or tabs separate the cells. */
    static List<Row> read(Path file) {
        String text = TextFile.read(file).replaceFirst("^sep=.", "");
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
            throw new DataAccessException(
                    file + ": after " + Units.count(rows.size(), "row") + " it is not CSV; check the quotation marks");
        }
        return rows;
    }
}
