package dev.unbunch.export;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.analysis.Session;
import dev.unbunch.samples.Samples;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.Dataset;
import dev.unbunch.source.OpenSession;
import dev.unbunch.sql.Database;
import dev.unbunch.summary.Summary;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import dev.unbunch.task.DataAccessException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExportFolderTest {
    private static final Path TROUBLE = Samples.fixture("trouble.pcap");

    @TempDir
    Path folder;

    private Path export(Dataset.Format format) throws IOException {
        return Samples.export(TROUBLE, folder.resolve("it's [odd]"), format);
    }

    private static void stage(ExportFolder target, Path capture, boolean commit) throws IOException {
        try (OpenSession source = new CaptureFiles(List.of(capture)).open(Samples.QUIET)) {
            Summary summary = target.writer().write(source, Samples.INFER);
            if (commit) {
                target.commit(summary);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Dataset.Format.class)
    void anExportReadsBackAsItsCapture(Dataset.Format format) throws IOException {
        Path export = export(format);

        for (Table<?> table : Tables.ALL) {
            assertEquals(Samples.rows(TROUBLE, table.name()), Samples.rows(export, table.name()));
        }
        Summary summary = Samples.session(TROUBLE).summary();
        assertEquals(summary, Samples.session(export).summary());
        assertEquals(
                Samples.session(TROUBLE).findings(), Samples.session(export).findings());
        assertTrue(Files.exists(export.resolve(
                "bunches/date=2025-06-15/session=" + summary.sessions().get(0).session() + "/part-0." + format)));
    }

    @Test
    void whatIsNotCommittedLeavesNothing() throws IOException {
        try (ExportFolder target =
                new ExportFolder(folder.resolve("export"), Dataset.Format.PARQUET, false, false, true)) {
            stage(target, TROUBLE, false);
        }
        try (Stream<Path> left = Files.list(folder)) {
            assertEquals(List.of(), left.toList());
        }
    }

    @Test
    void twoAppendsMayBothFindTheFolderMissing() throws IOException {
        Path export = folder.resolve("export");
        try (ExportFolder slower = new ExportFolder(export, Dataset.Format.PARQUET, true, false, true);
                ExportFolder faster = new ExportFolder(export, Dataset.Format.PARQUET, true, false, true)) {
            stage(faster, Samples.fixture("ue5.5.pcap"), true);
            stage(slower, TROUBLE, true);
        }
        assertEquals(2, Samples.session(export).summary().sessions().size());
        assertEquals(3, Samples.rows(export, "connections").size());
    }

    @Test
    void aTableMayBeALink() throws IOException {
        Path export = export(Dataset.Format.PARQUET);
        Files.createSymbolicLink(
                export.resolve("packets"), Files.move(export.resolve("packets"), folder.resolve("elsewhere")));

        assertEquals(Samples.rows(TROUBLE, "packets"), Samples.rows(export, "packets"));
    }

    @Test
    void aColumnThatAnOlderCsvExportLacksIsNull() throws IOException {
        Path export = export(Dataset.Format.CSV);
        Files.writeString(
                new Dataset(export, Dataset.Format.CSV).parts("objects").get(0), "session,guid\nold,7\n");

        Map<String, Object> row = Samples.rows(export, "objects").get(0);
        assertEquals(Arrays.asList(7L, null), Arrays.asList(row.get("guid"), row.get("path")));
    }

    @Test
    void aFindingOfALaterReleaseIsRefusedByName() throws IOException {
        Path export = export(Dataset.Format.JSONL);
        Dataset dataset = new Dataset(export, Dataset.Format.JSONL);
        for (Path file :
                List.of(dataset.parts("findings").get(0), dataset.summaries().get(0))) {
            Files.writeString(file, Files.readString(file).replace("login-refused", "solar-flare"));
        }
        Session session = Samples.session(export);

        assertTrue(assertThrows(DataAccessException.class, session::findings)
                .getMessage()
                .contains("'solar-flare'"));
        assertTrue(assertThrows(DataAccessException.class, session::summary)
                .getMessage()
                .contains("'solar-flare'"));
    }

    /** Without it, pandas refuses a table's folder. */
    @Test
    void theArrowSchemaCallsTheSessionADictionary() throws IOException {
        Dataset dataset = new Dataset(
                Samples.export(TROUBLE, folder.resolve("export"), Dataset.Format.PARQUET), Dataset.Format.PARQUET);
        Table<?> table = Tables.PACKETS;
        byte[] stored;
        try (Database database = new Database(List.of(dataset), List.of())) {
            stored = Base64.getDecoder()
                    .decode(database.rows("SELECT decode(value) FROM parquet_kv_metadata('"
                                    + dataset.parts(table.name()).get(0) + "') WHERE key = 'ARROW:schema'")
                            .get(0)
                            .text(0));
        }
        Schema schema = (Schema)
                Message.getRootAsMessage(ByteBuffer.wrap(stored).position(8).slice())
                        .header(new Schema());

        assertEquals(
                table.columnNames(),
                IntStream.range(0, schema.fieldsLength())
                        .mapToObj(i -> schema.fields(i).name())
                        .toList());
        assertEquals(
                Integer.SIZE,
                schema.fields(table.indexOf("session")).dictionary().indexType().bitWidth());
    }
}
