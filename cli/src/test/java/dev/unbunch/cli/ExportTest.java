package dev.unbunch.cli;

import static dev.unbunch.cli.Run.fixture;
import static dev.unbunch.cli.Run.rows;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.arena.Scenario;
import dev.unbunch.export.ExportFolder;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.Dataset;
import dev.unbunch.source.Inputs;
import dev.unbunch.source.OpenSession;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
    private static final Path TROUBLE = fixture("trouble.pcap");
    private static final String SESSIONS = "SELECT count(DISTINCT session), count(*) FROM connections";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "jsonl", "csv"})
    void anExportReadsBackAsItsCapture(String format) {
        Path export = folder.resolve("it's [odd]");
        Run.of("export", TROUBLE, "-o", export, "--format", format).succeeded();
        for (Table<?> table : Tables.ALL) {
            assertEquals(rows(TROUBLE, "FROM " + table.name()), rows(export, "FROM " + table.name()));
        }
        assertEquals(Run.summary(TROUBLE), Run.summary(export));
        String session = rows(export, "SELECT session FROM packets").get(0);
        assertTrue(Files.exists(export.resolve("bunches/date=2025-06-15/session=" + session + "/part-0." + format)));
    }

    @Test
    void nothingIsOverwrittenWithoutForce() throws IOException {
        Run.of("export", TROUBLE, "-o", folder).succeeded();
        Path own = Files.writeString(folder.resolve("_summary/notes.txt"), "mine");
        Run.of("export", fixture("ue5.5.pcap"), "-o", folder).assertFails(2, "--append");
        Run.of("export", fixture("ue5.5.pcap"), "-o", folder, "--append", "--format", "csv")
                .assertFails(2, "holds parquet");
        Run.of("export", "--each", fixture("ue5.5.pcap"), TROUBLE, "-o", folder, "--append")
                .succeeded();
        assertEquals(List.of("2,3"), rows(folder, SESSIONS));
        Run.of("export", fixture("ue4.22.pcap"), "-o", folder, "--force").succeeded();
        assertEquals(List.of("1,1"), rows(folder, SESSIONS));
        assertTrue(Files.exists(own));
    }

    @Test
    void aSessionGivenTwiceCountsOnce() {
        Run.of("export", TROUBLE, "-o", folder).succeeded();
        assertEquals(
                2,
                Run.of("summary", "--json", folder, folder.resolve("."), TROUBLE)
                        .json()
                        .at("/totals/connections")
                        .asInt());
    }

    @Test
    void aTableMayBeALink() throws IOException {
        Path export = folder.resolve("export");
        Run.of("export", TROUBLE, "-o", export).succeeded();
        Files.createSymbolicLink(
                export.resolve("packets"), Files.move(export.resolve("packets"), folder.resolve("elsewhere")));
        assertEquals(rows(TROUBLE, "SELECT count(*) FROM packets"), rows(export, "SELECT count(*) FROM packets"));
    }

    /** The sample is never written again: it stands for what users have stored. */
    @Test
    void theStoredSampleOfVersionOneOpensWhole() {
        Path sample = fixture("export-v1");
        assertEquals(List.of("1,2"), rows(sample, SESSIONS));
        assertTrue(Run.of("summary", sample).succeeded().out().contains("refused: Server full"));
        assertEquals(
                Run.of("packets", TROUBLE).out().lines().count(),
                Run.of("packets", sample).out().lines().count());
        Run.of("export", sample, "-o", folder, "--format", "jsonl").succeeded();
        for (Table<?> table : Tables.ALL) {
            assertEquals(
                    Files.exists(sample.resolve(table.name())),
                    !rows(sample, "FROM " + table.name()).isEmpty());
            assertEquals(rows(sample, "FROM " + table.name()), rows(folder, "FROM " + table.name()));
        }
    }

    @Test
    void aNewerFormatIsRefused() throws IOException {
        Run.of("export", TROUBLE, "-o", folder).succeeded();
        Path summary = Dataset.find(folder).orElseThrow().summaries().get(0);
        Files.writeString(
                summary, Files.readString(summary).replaceFirst("\"format_version\" : 1", "\"format_version\" : 2"));
        Run.of("summary", folder).assertFails(3, "use a newer unbunch");
    }

    @Test
    void aFleetIsExportedPastABadFileAndCompletedAfterAKill() throws IOException {
        Path fleet = Files.createDirectories(folder.resolve("fleet"));
        for (String server : List.of("east", "west", "north")) {
            Captures.match(
                    Files.createDirectory(fleet.resolve(server)).resolve("match.pcap"),
                    Scenario.ARENA,
                    2,
                    1,
                    0,
                    server.hashCode());
        }
        Files.writeString(fleet.resolve("east/broken.pcap"), "not a capture");
        Path export = folder.resolve("export");
        assertTrue(Run.of("export", "--each", fleet, "-o", export)
                .succeeded()
                .err()
                .contains("broken.pcap"));
        assertEquals(List.of("3,6"), rows(export, SESSIONS));
        List<String> packets = rows(export, "SELECT session, count(*) FROM packets GROUP BY 1 ORDER BY 1");

        // A kill can leave a session's tables without the summary that marks it as complete.
        Files.delete(Dataset.find(export).orElseThrow().summaries().get(0));
        assertTrue(Run.of("export", "--each", fleet, "-o", export, "--append")
                .succeeded()
                .out()
                .startsWith("Exported 1 session"));
        assertEquals(packets, rows(export, "SELECT session, count(*) FROM packets GROUP BY 1 ORDER BY 1"));
    }

    /** Without it, pandas refuses a table's folder. */
    @Test
    void theArrowSchemaCallsTheSessionADictionary() {
        Run.of("export", TROUBLE, "-o", folder).succeeded();
        Path part = assertDoesNotThrow(
                () -> Dataset.find(folder).orElseThrow().parts("packets").get(0));
        byte[] stored = Base64.getDecoder()
                .decode(rows(
                                folder,
                                "SELECT decode(value) FROM parquet_kv_metadata('" + part
                                        + "') WHERE key = 'ARROW:schema'")
                        .get(0));
        Table<?> table = Tables.PACKETS;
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

    @Test
    void aLoopOfLinksInAFleetIsSkipped() throws IOException {
        Path fleet = Files.createDirectories(folder.resolve("fleet"));
        Files.copy(TROUBLE, fleet.resolve("match.pcap"));
        Files.createSymbolicLink(fleet.resolve("again"), fleet);
        Run run = Run.of("export", "--each", fleet, "-o", folder.resolve("export"))
                .succeeded();
        assertTrue(
                run.out().startsWith("Exported 1 session") && run.err().contains("links to a folder above it"),
                run.toString());
    }

    @Test
    void aColumnThatAnOlderCsvExportLacksIsNull() throws IOException {
        Run.of("export", TROUBLE, "-o", folder, "--format", "csv").succeeded();
        Path part = Dataset.find(folder).orElseThrow().parts("objects").get(0);
        Files.writeString(part, "session,guid\nold,7\n");
        assertEquals(List.of("7,true"), rows(folder, "SELECT guid, path IS NULL FROM objects"));
    }

    @Test
    void twoAppendsMayBothFindTheFolderMissing() throws IOException {
        Path export = folder.resolve("export");
        Console console = Console.silent();
        try (ExportFolder slower = new ExportFolder(export, Dataset.Format.PARQUET, true, false, true);
                OpenSession session = new CaptureFiles(List.of(TROUBLE)).open(console)) {
            Run.of("export", fixture("ue5.5.pcap"), "-o", export, "--append").succeeded();
            slower.commit(slower.writer().write(session, Decoding.of(new ProfileChoice.Infer())));
        }
        assertEquals(List.of("2,3"), rows(export, SESSIONS));
    }

    @Test
    void theTimelinesLossAddsUpToTheConnections() {
        assertEquals(
                rows(
                        TROUBLE,
                        "SELECT sum(lost_packets + refused_packets), sum(lost_packets + refused_packets + acknowledged_packets + missed_packets) FROM connections"),
                rows(TROUBLE, "SELECT sum(c2s_lost + s2c_lost), sum(c2s_judged + s2c_judged) FROM timeline"));
    }

    @Test
    void aFailureOfAnOutputThatIsNamedAfterAnInputIsNotSkipped() {
        Path first = Run.fixture("ue5.5.pcap");
        Console console = Console.silent();
        Inputs inputs = Inputs.of(List.of(first, Run.fixture("ue5.1.pcap")), true, console);

        DataAccessException failure = assertThrows(
                DataAccessException.class,
                () -> inputs.forEachSession(console, session -> {
                    throw CommandException.failure(
                            session.info().files().get(0) + "-tables", new IOException("the disk is full"));
                }));

        assertTrue(failure.getMessage().endsWith("-tables: the disk is full"), failure.getMessage());
    }
}
