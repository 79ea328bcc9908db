package dev.unbunch.cli;

import dev.unbunch.export.SessionTables;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Inputs;
import dev.unbunch.sql.Database;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TableRowWriter;
import dev.unbunch.text.CsvRowWriter;
import dev.unbunch.text.JsonRowWriter;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "query",
        description = {
            "Run DuckDB SQL over a session's tables.",
            "SHOW TABLES lists them, and DESCRIBE their columns. A capture is decoded for every query, so export a large one first."
        },
        footer = {
            "  unbunch query match.pcap -e \"SELECT class_name, count(*) FROM actors GROUP BY 1\"",
            "  unbunch query match.pcap -e \"DESCRIBE packets\""
        })
final class QueryCommand implements Subcommand {
    enum Format {
        TABLE,
        CSV,
        JSON
    }

    @Mixin
    private final InputOptions input = new InputOptions();

    @Option(
            names = {"-e", "--execute"},
            paramLabel = "SQL",
            required = true,
            description = "The query.")
    private String sql = "";

    @Option(
            names = "--format",
            paramLabel = "table|csv|json",
            description = "How to print the rows. The default is table; json is an array of objects.")
    private Format format = Format.TABLE;

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    @Override
    public void run(Console console) throws IOException {
        if (sql.isBlank()) {
            throw CommandException.usage("the query is empty; try -e \"SHOW TABLES\"");
        }
        Inputs inputs = input.resolve(console);
        Decoding decoding = reading.decoding(inputs, console);
        List<Table<?>> tables = tablesNeeded();
        try (ScratchFolder scratch = ScratchFolder.temporary()) {
            SessionTables sessions = SessionTables.of(inputs, decoding, tables, scratch.path(), console);
            try (Database database = new Database(sessions.datasets(), tables)) {
                database.query(
                        sql,
                        (names, numeric) -> switch (format) {
                            case TABLE -> new TableRowWriter(console.out(), names, numeric, console.width());
                            case CSV -> new CsvRowWriter(console.out(), names, console.outIsTerminal());
                            case JSON -> new JsonRowWriter(console.out(), names, JsonRowWriter.Shape.ARRAY);
                        },
                        console.cancellation());
            }
            sessions.warnings(inputs.each()).forEach(console::warn);
        }
    }

    /** Writing a table is most of the work, so only those that the SQL names are written, unless it asks the catalogue. */
    private List<Table<?>> tablesNeeded() {
        Set<String> words =
                Set.copyOf(Arrays.asList(sql.toLowerCase(Locale.ROOT).split("\\W+", -1)));
        List<Table<?>> named = Tables.ALL.stream()
                .filter(table -> words.contains(table.name()))
                .toList();
        boolean catalogue =
                words.stream().anyMatch(word -> word.matches("tables|information_schema|duckdb_.*|sqlite_.*"));
        return named.isEmpty() || catalogue ? Tables.ALL : named;
    }
}
