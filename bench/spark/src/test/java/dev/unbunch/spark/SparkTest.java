package dev.unbunch.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkTest {
    private static final Path ROOT = Path.of(System.getProperty("unbunch.root"));

    @TempDir
    Path folder;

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
    void sparkGetsTheTotalsThatDuckDbGets() throws Exception {
        Path fleet = folder.resolve("fleet");
        for (String name : List.of("ue4.22.pcap", "ue5.1.pcap", "ue5.5.pcap", "trouble.pcap", "recording-v1.replay")) {
            unbunch("export", ROOT.resolve("fixtures").resolve(name), "-o", fleet, "--append");
        }
        try (SparkSession spark = SparkSession.builder()
                        .master("local[2]")
                        .config("spark.ui.enabled", false)
                        .config("spark.driver.host", "127.0.0.1")
                        .config("spark.driver.bindAddress", "127.0.0.1")
                        .config("spark.log.level", "ERROR")
                        .config("spark.sql.session.timeZone", "UTC")
                        .config(
                                "spark.sql.warehouse.dir",
                                folder.resolve("warehouse").toString())
                        .getOrCreate();
                Stream<Path> entries = Files.list(fleet)) {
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
