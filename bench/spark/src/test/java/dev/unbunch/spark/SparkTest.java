package dev.unbunch.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.sum;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparkTest {
    private static final Path ROOT = Path.of(System.getProperty("unbunch.root"));

    private static SparkSession spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void start(@TempDir Path warehouse) {
        spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.log.level", "ERROR")
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.sql.warehouse.dir", warehouse.toString())
                .getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static List<String> unbunch(Object... arguments) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(Stream.concat(Stream.of(ROOT.resolve("unbunch")), Stream.of(arguments))
                        .map(String::valueOf)
                        .toList())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        List<String> lines = process.inputReader(UTF_8).lines().toList();
        assertEquals(0, process.waitFor());
        return lines;
    }

    @Test
    void theJobGetsTheTotalsOfAnExportOfTheFixtures() throws Exception {
        Path captures = folder.resolve("captures");
        Path subfolder = Files.createDirectories(captures.resolve("west"));
        for (String name : List.of("ue4.22.pcap", "ue5.1.pcap", "ue5.5.pcap", "recording-v1.replay")) {
            Files.copy(ROOT.resolve("fixtures").resolve(name), captures.resolve(name));
        }
        Files.copy(ROOT.resolve("fixtures/trouble.pcap"), subfolder.resolve("trouble.pcap"));
        Files.copy(ROOT.resolve("fixtures/ue5.5.pcap"), subfolder.resolve("ue5.5.pcap"));
        Files.writeString(captures.resolve("notes.txt"), "This is no capture.");
        assertTheJobGetsTheTotalsOfAnExport(captures);
    }

    @ParameterizedTest
    @ValueSource(strings = {"captures", "wrapped"})
    @EnabledIfEnvironmentVariable(named = "UNBUNCH_CORPUS", matches = ".+")
    void theJobGetsTheTotalsOfAnExportOfTheCorpus(String part) throws Exception {
        assertTheJobGetsTheTotalsOfAnExport(Path.of(System.getenv("UNBUNCH_CORPUS"), part));
    }

    private void assertTheJobGetsTheTotalsOfAnExport(Path captures) throws Exception {
        Path export = folder.resolve("export");
        unbunch("export", "--each", captures, "-o", export);
        for (String question : List.of(
                "packets kind bytes", "bunches reliable bits", "bandwidth category bits", "actors close_reason guid")) {
            String[] words = question.split(" ", -1);
            List<Row> exported = spark.read()
                    .parquet(export.resolve(words[0]).toString())
                    .groupBy(col("session"), col(words[1]).cast("string").as("key"))
                    .agg(count("*"), coalesce(sum(words[2]), lit(0L)))
                    .orderBy("session", "key")
                    .collectAsList();
            assertFalse(exported.isEmpty(), question);
            assertEquals(
                    exported,
                    FleetTotals.of(spark, captures.toString(), words[0], words[1], words[2])
                            .orderBy("session", "key")
                            .collectAsList(),
                    question);
        }
    }

    @Test
    void sparkGetsTheTotalsThatDuckDbGets() throws Exception {
        Path fleet = folder.resolve("fleet");
        for (String name : List.of("ue4.22.pcap", "ue5.1.pcap", "ue5.5.pcap", "trouble.pcap", "recording-v1.replay")) {
            unbunch("export", ROOT.resolve("fixtures").resolve(name), "-o", fleet, "--append");
        }
        try (Stream<Path> entries = Files.list(fleet)) {
            List<String> tables = entries.map(entry -> entry.getFileName().toString())
                    .filter(name -> !name.startsWith("_"))
                    .toList();
            tables.forEach(table ->
                    spark.read().parquet(fleet.resolve(table).toString()).createOrReplaceTempView(table));
            for (String sql : List.of(
                    String.join(
                                    " UNION ALL ",
                                    tables.stream()
                                            .map(table -> "SELECT '" + table + "', count(*) FROM " + table)
                                            .toList())
                            + " ORDER BY 1",
                    "SELECT session, direction, count(*), sum(bytes), max(time_ns), max(year(timestamp)) FROM packets GROUP BY 1, 2 ORDER BY 1, 2",
                    "SELECT category, sum(bits) FROM bandwidth GROUP BY 1 ORDER BY 1",
                    "SELECT reliable, count(close_reason), sum(bits) FROM bunches GROUP BY 1 ORDER BY 1",
                    "SELECT length(player), count(*) FROM actors JOIN connections USING (session, connection_id) WHERE player IS NOT NULL GROUP BY 1 ORDER BY 1")) {
                List<String> duckDb = unbunch("query", fleet, "--format", "csv", "-e", sql);
                assertEquals(
                        duckDb.subList(1, duckDb.size()),
                        spark.sql(sql).collectAsList().stream()
                                .map(row -> row.mkString(","))
                                .toList(),
                        sql);
            }
        }
    }
}
