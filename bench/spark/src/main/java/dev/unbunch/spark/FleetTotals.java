package dev.unbunch.spark;

import dev.unbunch.analysis.Session;
import dev.unbunch.task.DataAccessException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.input.PortableDataStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Decodes each capture of a folder on an executor, and adds up one column of a table by session and another column. */
public final class FleetTotals {
    private static final StructType COLUMNS = StructType.fromDDL("session string, key string, rows long, total long");

    private FleetTotals() {}

    public static void main(String[] args) throws IOException {
        if (args.length != 4) {
            System.err.println("usage: FleetTotals FOLDER TABLE KEY_COLUMN INTEGER_COLUMN");
            System.exit(2);
        }
        try (SparkSession spark = SparkSession.builder().appName("unbunch").getOrCreate()) {
            of(spark, args[0], args[1], args[2], args[3])
                    .orderBy("session", "key")
                    .show(Integer.MAX_VALUE, false);
        }
    }

    /** As under {@code export --each}, a file that cannot be read is skipped, and one that is there twice counts once. */
    public static Dataset<Row> of(SparkSession spark, String folder, String table, String key, String summed) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        context.hadoopConfiguration().setBoolean("mapreduce.input.fileinputformat.input.dir.recursive", true);
        JavaRDD<Row> totals = context.binaryFiles(folder)
                .values()
                .flatMap(file -> decode(file, table, key, summed).iterator());
        return spark.createDataFrame(totals, COLUMNS).dropDuplicates("session", "key");
    }

    private static List<Row> decode(PortableDataStream file, String table, String key, String summed)
            throws IOException {
        System.Logger log = System.getLogger(FleetTotals.class.getName());
        Map<List<String>, long[]> totals = new HashMap<>();
        // A Session reads local files, and the folder may be on any of Hadoop's file systems.
        // The copy keeps the file's name, which is part of the session's.
        Path scratch = Files.createTempDirectory("unbunch");
        Path local = scratch.resolve(new org.apache.hadoop.fs.Path(file.getPath()).getName());
        try (InputStream in = file.open()) {
            Files.copy(in, local);
            Session.of(local)
                    .withThreads(1)
                    .withWarnings(warning -> log.log(System.Logger.Level.WARNING, file.getPath() + ": " + warning))
                    .forEachRow(table, row -> {
                        if (!row.containsKey(key) || !row.containsKey(summed)) {
                            throw new IllegalArgumentException("the columns of " + table + " are " + row.keySet());
                        }
                        long[] total = totals.computeIfAbsent(
                                Arrays.asList((String) row.get("session"), Objects.toString(row.get(key), null)),
                                unused -> new long[2]);
                        total[0]++;
                        total[1] += integer(row.get(summed));
                    });
        } catch (DataAccessException e) {
            log.log(System.Logger.Level.WARNING, "skipped " + file.getPath() + ": " + e.getMessage());
            return List.of();
        } finally {
            Files.deleteIfExists(local);
            Files.delete(scratch);
        }
        return totals.entrySet().stream()
                .map(one -> RowFactory.create(
                        one.getKey().get(0), one.getKey().get(1), one.getValue()[0], one.getValue()[1]))
                .toList();
    }

    private static long integer(@Nullable Object cell) {
        return cell == null ? 0 : Long.parseLong(cell.toString());
    }
}
