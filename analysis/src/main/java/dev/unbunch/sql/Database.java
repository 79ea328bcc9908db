package dev.unbunch.sql;

import static java.util.Objects.requireNonNull;

import dev.unbunch.files.ScratchFolder;
import dev.unbunch.source.Dataset;
import dev.unbunch.table.Column;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import dev.unbunch.task.Cancellation;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.InvalidRequestException;
import dev.unbunch.text.CsvRowWriter;
import dev.unbunch.text.RowWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/** An in-memory DuckDB in which each table is a view over exported files. It can neither download nor reach a network. */
public final class Database implements Closeable {
    /** Makes the writer for a result, once its columns are known. */
    public interface Output {
        RowWriter open(List<String> names, IntPredicate numeric) throws IOException;
    }

    private static final int MAX_HEADING_BYTES = 4096;

    private final ScratchFolder spill;
    private final Connection connection;

    public Database(List<Dataset> datasets, List<Table<?>> tables) throws IOException {
        this(Map.of("main", datasets), tables, null);
    }

    /** With each group of datasets under a schema of that name. With a {@code file}, what SQL creates is kept there. */
    public Database(Map<String, List<Dataset>> schemas, List<Table<?>> tables, @Nullable Path file) throws IOException {
        List<Dataset> datasets = schemas.values().stream().flatMap(List::stream).toList();
        DuckDbLibrary.load();
        spill = ScratchFolder.temporary();
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("temp_directory", spill.path().toString());
        // Results are not streamed: the driver then replaces every run-time error with "Invalid result set".
        try {
            connection = new DuckDBDriver().connect("jdbc:duckdb:" + Objects.toString(file, ""), settings);
            try (Statement statement = connection.createStatement()) {
                confine(statement, datasets);
                for (Dataset dataset : datasets) {
                    checkVersion(statement, dataset);
                }
                for (Map.Entry<String, List<Dataset>> schema : schemas.entrySet()) {
                    createSchema(statement, schema.getKey(), schema.getValue(), tables);
                }
            }
        } catch (SQLException e) {
            spill.close();
            throw new DataAccessException("the exported tables cannot be read: " + reason(e));
        }
    }

    private static void createSchema(Statement statement, String name, List<Dataset> datasets, List<Table<?>> tables)
            throws SQLException, IOException {
        statement.execute("CREATE SCHEMA IF NOT EXISTS \"" + name + '"');
        for (Table<?> table : tables) {
            statement.execute(
                    "CREATE VIEW IF NOT EXISTS \"" + name + "\"." + table.name() + " AS " + view(table, datasets));
        }
    }

    /** Adds a schema later. Its files must lie in the folders of those that the database was opened with. */
    public void addSchema(String name, List<Dataset> datasets, List<Table<?>> tables) throws IOException {
        try (Statement statement = connection.createStatement()) {
            createSchema(statement, name, datasets, tables);
        } catch (SQLException e) {
            throw new DataAccessException("the exported tables cannot be read: " + reason(e));
        }
    }

    /** The working folder stays open to SQL, so that a query can join the user's own files or copy a result out. */
    private static void confine(Statement statement, List<Dataset> datasets) throws SQLException, IOException {
        Set<Path> folders = new LinkedHashSet<>(List.of(Path.of("").toAbsolutePath()));
        for (Dataset dataset : datasets) {
            folders.add(dataset.root().toRealPath());
            for (Table<?> table : Tables.ALL) {
                // A table, or a part of one, may be a link to another disk.
                dataset.parts(table.name()).forEach(part -> folders.add(requireNonNull(part.getParent())));
            }
        }
        statement.execute("SET TimeZone = 'UTC'");
        statement.execute("SET allowed_directories = "
                + list(folders.stream().map(Path::toString).flatMap(folder -> Stream.of(folder, pattern(folder)))));
        statement.execute("SET enable_external_access = false");
        statement.execute("SET lock_configuration = true");
    }

    private static void checkVersion(Statement statement, Dataset dataset) throws SQLException, IOException {
        List<Path> parts = dataset.parts(Tables.CONNECTIONS.name());
        if (dataset.format() != Dataset.Format.PARQUET || parts.isEmpty()) {
            return;
        }
        try (ResultSet result =
                statement.executeQuery("SELECT max(try_cast(decode(value) AS INTEGER)) FROM parquet_kv_metadata("
                        + files(parts) + ") WHERE decode(key) = " + literal(Dataset.VERSION_KEY))) {
            Dataset.checkVersion(dataset.root(), result.next() ? result.getInt(1) : 0);
        }
    }

    /** An empty row of every column comes first, so that a column or a table that an older export lacks reads as null. */
    private static String view(Table<?> table, List<Dataset> datasets) throws IOException {
        StringJoiner union = new StringJoiner(" UNION ALL BY NAME ");
        union.add(table.columns().stream()
                .map(column -> "NULL::" + column.type().sql() + " AS \"" + column.name() + '"')
                .collect(Collectors.joining(", ", "(SELECT ", " LIMIT 0)")));
        for (Dataset dataset : datasets) {
            List<Path> parts = dataset.parts(table.name());
            if (!parts.isEmpty()) {
                List<Column> columns =
                        dataset.format() == Dataset.Format.CSV ? inHeadings(table, parts) : table.columns();
                String types = columns.stream()
                        .map(column -> literal(column.name()) + ": "
                                + literal(column.type().sql()))
                        .collect(Collectors.joining(", ", "{", "}"));
                String common = files(parts) + ", hive_partitioning = false";
                union.add(
                        switch (dataset.format()) {
                            case PARQUET -> "(FROM read_parquet(" + common + ", union_by_name = true))";
                            case JSONL ->
                                "(FROM read_json(" + common + ", format = 'newline_delimited', columns = " + types
                                        + "))";
                            case CSV ->
                                "(" + unguarded(columns) + " FROM read_csv(" + common
                                        + ", header = true, delim = ',', quote = '\"', escape = '\"', allow_quoted_nulls = false, union_by_name = true, types = "
                                        + types + "))";
                        });
            }
        }
        return union.toString();
    }

    /** DuckDB refuses a type for a column that no CSV file has. */
    private static List<Column> inHeadings(Table<?> table, List<Path> parts) throws IOException {
        Set<String> names = new HashSet<>();
        for (Path part : parts) {
            try (InputStream in = Files.newInputStream(part)) {
                new String(in.readNBytes(MAX_HEADING_BYTES), StandardCharsets.UTF_8)
                        .lines()
                        .limit(1)
                        .forEach(heading -> names.addAll(List.of(heading.split("[^\\w]+"))));
            }
        }
        return table.columns().stream()
                .filter(column -> names.contains(column.name()))
                .toList();
    }

    private static String files(List<Path> parts) {
        return list(parts.stream().map(part -> pattern(part.toString())));
    }

    /** DuckDB takes a path as a pattern, so its wildcards are put in brackets. */
    private static String pattern(String path) {
        return path.replaceAll("[*?\\[]", "[$0]");
    }

    /** Takes off the apostrophe that keeps a CSV cell from starting a formula. */
    private static String unguarded(List<Column> columns) {
        return columns.stream()
                .filter(column -> column.type() == Column.Type.TEXT)
                .map(column -> '"' + column.name() + '"')
                .map(name -> "regexp_replace(" + name + ", " + literal("^'(" + CsvRowWriter.FORMULA_START + ")")
                        + ", '\\1') AS " + name)
                .collect(Collectors.joining(", ", "SELECT * REPLACE (", ")"));
    }

    private static String list(Stream<String> items) {
        return items.map(Database::literal).collect(Collectors.joining(", ", "[", "]"));
    }

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** Runs the user's SQL, and writes the last statement's rows. */
    public void query(String sql, Output output, Cancellation cancellation) throws IOException {
        try (Statement statement = connection.createStatement()) {
            cancellation.onRequest(() -> cancel(statement));
            cancellation.check();
            if (statement.execute(sql)) {
                try (ResultSet result = statement.getResultSet()) {
                    ResultSetMetaData columns = result.getMetaData();
                    List<String> names = new ArrayList<>();
                    BitSet numeric = new BitSet();
                    for (int i = 0; i < columns.getColumnCount(); i++) {
                        String name = columns.getColumnLabel(i + 1);
                        // JSON objects cannot hold a name twice, as a join's result may.
                        while (names.contains(name)) {
                            name += "_" + (i + 1);
                        }
                        names.add(name);
                        numeric.set(
                                i,
                                columns.getColumnTypeName(i + 1)
                                        .matches("U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|DOUBLE|FLOAT|DECIMAL\\(.*\\)"));
                    }
                    // Closed only on success, so that a failure cannot leave what looks like a whole result.
                    RowWriter writer = output.open(names, numeric::get);
                    copy(result, writer);
                    writer.close();
                }
            }
        } catch (SQLException e) {
            cancellation.check();
            String reason = reason(e);
            throw reason.matches("(?i)(IO Error|Out of Memory|Invalid Error|.*\\.parquet).*")
                    ? new DataAccessException(reason)
                    : new InvalidRequestException(reason);
        }
    }

    private static void cancel(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException e) {
            // It has finished already.
        }
    }

    /** Runs the program's own SQL, and returns the rows of its result. */
    public List<Row> rows(String sql) {
        List<Row> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                try (ResultSet result = statement.getResultSet()) {
                    copy(result, row -> rows.add(new Row(Arrays.asList(row))));
                }
            }
            return rows;
        } catch (SQLException | IOException e) {
            throw new DataAccessException("the tables cannot be read: "
                    + (e instanceof SQLException failure ? reason(failure) : e.getMessage()));
        }
    }

    /** Makes a table of two columns of text, so that SQL can join what the program has worked out. */
    public void createLookup(
            String table, String keyColumn, List<String> keys, String valueColumn, List<String> values) {
        try (PreparedStatement statement = connection.prepareStatement("CREATE OR REPLACE TABLE " + table
                + " AS SELECT unnest(?::VARCHAR[]) AS " + keyColumn + ", unnest(?::VARCHAR[]) AS " + valueColumn)) {
            statement.setObject(1, connection.createArrayOf("VARCHAR", keys.toArray()));
            statement.setObject(2, connection.createArrayOf("VARCHAR", values.toArray()));
            statement.execute();
        } catch (SQLException e) {
            throw new DataAccessException("the tables cannot be read: " + reason(e));
        }
    }

    /** Whether text is a whole statement, be its names right or wrong. */
    public boolean parses(String sql) {
        return !rows("SELECT json_serialize_sql(" + literal(sql) + ")")
                .get(0)
                .text(0)
                .contains("syntax error");
    }

    /** Writes a table's rows with exactly the columns of its definition. {@code clauses} follow the table's name. */
    public void scan(Table<?> table, String clauses, RowWriter writer) throws IOException {
        String columns = table.columnNames().stream().collect(Collectors.joining("\", \"", "\"", "\""));
        scan("SELECT " + columns + " FROM " + table.name() + " " + clauses, "table " + table.name(), writer);
    }

    /** Writes the rows of the program's own SQL, without keeping them. */
    public void scan(String sql, RowWriter writer) throws IOException {
        scan(sql, "tables", writer);
    }

    private void scan(String sql, String source, RowWriter writer) throws IOException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            copy(result, writer);
        } catch (SQLException e) {
            throw new DataAccessException("the exported " + source + " cannot be read: " + reason(e));
        }
    }

    private static void copy(ResultSet result, RowWriter writer) throws SQLException, IOException {
        int width = result.getMetaData().getColumnCount();
        BitSet local = new BitSet();
        for (int i = 0; i < width; i++) {
            local.set(i, result.getMetaData().getColumnTypeName(i + 1).matches("TIMESTAMP(_\\w+)?"));
        }
        while (result.next()) {
            @Nullable Object[] row = new Object[width];
            for (int i = 0; i < width; i++) {
                try {
                    row[i] =
                            cell(local.get(i) ? result.getObject(i + 1, LocalDateTime.class) : result.getObject(i + 1));
                } catch (DateTimeException e) {
                    throw new InvalidRequestException(
                            "column " + (i + 1) + " holds a time that cannot be printed; cast it to VARCHAR");
                }
            }
            writer.write(row);
        }
    }

    private static @Nullable Object cell(@Nullable Object value) throws SQLException {
        if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        } else if (value instanceof Timestamp time) {
            return cell(time.toLocalDateTime());
        } else if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
        } else if (value instanceof Blob blob) {
            return HexFormat.of().formatHex(blob.getBytes(1, (int) blob.length()));
        } else if (value instanceof DuckDBStruct struct) {
            return cell(struct.getMap());
        } else if (value instanceof Array array) {
            List<@Nullable Object> items = new ArrayList<>();
            for (Object item : (Object[]) array.getArray()) {
                items.add(cell(item));
            }
            return items;
        } else if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (Map.Entry<?, ?> member : map.entrySet()) {
                members.put(String.valueOf(member.getKey()), cell(member.getValue()));
            }
            return members;
        }
        return value;
    }

    /** DuckDB's message and its suggestion, without the driver's wrapping and the echo of the query. */
    private static String reason(SQLException e) {
        String message = String.valueOf(e.getMessage()).replaceFirst("(?s)^.*pending query result\\s*Error: ", "");
        return message.lines()
                .takeWhile(line -> !line.startsWith("LINE "))
                .filter(line -> !line.isBlank())
                .limit(2)
                .collect(Collectors.joining(" "));
    }

    @Override
    public void close() throws IOException {
        try (spill) {
            connection.close();
        } catch (SQLException e) {
            throw new IOException(reason(e), e);
        }
    }
}
