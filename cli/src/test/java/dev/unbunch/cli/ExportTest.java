package dev.unbunch.cli;

import static dev.unbunch.cli.Run.fixture;
import static dev.unbunch.cli.Run.rows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.arena.Scenario;
import dev.unbunch.source.Dataset;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
    void theFormatIsChosenByItsFlag(String format) throws IOException {
        Run.of("export", TROUBLE, "-o", folder, "--format", format).succeeded();

        assertEquals(format, Dataset.find(folder).orElseThrow().format().toString());
        assertEquals(rows(TROUBLE, "FROM actors"), rows(folder, "FROM actors"));
        assertEquals(Run.summary(TROUBLE), Run.summary(folder));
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
    void theCopyOfAnOlderExportStillSaysWhichTablesItLacks() {
        Path copy = folder.resolve("copy");
        Run.of("export", fixture("export-v1"), "-o", copy, "--append").succeeded();
        String err = Run.of("advise", copy).succeeded().err();
        assertTrue(err.contains("has no table of savings"), err);
    }
}
