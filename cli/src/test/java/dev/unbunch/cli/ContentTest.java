package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.driver.NetEmulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Properties, RPCs, bandwidth and schemas, through the commands. */
class ContentTest {
    private static final String ADDS_UP = """
            SELECT count(*) FROM (SELECT connection_id, direction, sum(bits) b, min(bits) m FROM bandwidth GROUP BY ALL)
            FULL JOIN (SELECT connection_id, direction, 8 * sum(bytes) p FROM packets GROUP BY ALL) USING (connection_id, direction)
            WHERE b IS DISTINCT FROM p OR m <= 0""";

    @TempDir
    Path folder;

    private Path match(int loss) {
        return Captures.match(folder.resolve("match.pcap"), Scenario.ARENA, 2, 8, loss, 1);
    }

    private static void assertRows(Path file, String sql, String... expected) {
        assertEquals(List.of(expected), Run.rows(file, sql));
    }

    @ParameterizedTest
    @ValueSource(strings = {"captures", "resaved"})
    void bandwidthAddsUpOnEveryRealCapture(String name) {
        Run run = Run.of(
                        "query",
                        "--each",
                        Run.corpus(name),
                        "--format",
                        "csv",
                        "-e",
                        ADDS_UP.replace("connection_id,", "session, connection_id,"))
                .succeeded();
        assertEquals("0", run.out().lines().toList().get(1));
    }

    @Test
    void bandwidthAddsUpThroughLossAndInARecording() {
        SimulatedMatch match =
                new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, new NetEmulation(30, 20, 20, 10, true), 2);
        Path capture = Captures.write(folder.resolve("bad.pcap"), match.play(2, 200));
        for (Path file : List.of(capture, Run.fixture("trouble.pcap"), Run.fixture("recording-v1.replay"))) {
            assertRows(file, ADDS_UP, "0");
        }
        assertRows(
                capture,
                "SELECT DISTINCT category FROM bandwidth WHERE category <> 'damaged' ORDER BY 1",
                "bunch_header",
                "control",
                "exports",
                "handshake",
                "packet_header",
                "padding",
                "payload",
                "resend",
                "spawn");
    }

    @Test
    void withNoSchemaCallsStillGetTheirIndexAndSize() throws IOException {
        Path capture = match(0);
        Path none = Files.writeString(folder.resolve("none.json"), "{\"classes\": {}}");
        String sql = "SELECT packet_number, direction, class_name, handle, bits FROM rpcs ORDER BY ALL";
        assertEquals(
                Run.of("query", capture, "-e", sql).out(),
                Run.of("query", capture, "--schema", none, "-e", sql).out());
        assertTrue(
                Run.of("query", capture, "--schema", none, "-e", "SELECT bool_and(guessed AND name IS NULL) FROM rpcs")
                        .out()
                        .contains("true"));
    }

    @Test
    void aWrongSchemaIsReportedAndGivesNoValue() throws IOException {
        Path wrong = Files.writeString(
                folder.resolve("wrong.json"),
                Run.of("schema", "show", "--json")
                        .out()
                        .replace("\"Health\", \"type\": \"float\"", "\"Health\", \"type\": \"uint16\""));
        Run run = Run.of(
                        "query",
                        match(0),
                        "--schema",
                        wrong,
                        "--format",
                        "csv",
                        "-e",
                        "SELECT count(*) FROM properties WHERE name = 'Health'")
                .succeeded();
        assertTrue(run.out().endsWith("\n0\n") && run.err().contains("the schema does not fit"), run.toString());
        JsonNode first = Run.of("schema", "check", match(0), "--schema", wrong, "--json")
                .json()
                .at("/classes/0");
        assertEquals("ArenaCharacter", first.get("class_name").asText());
        assertTrue(
                first.get("unfit").asInt() > 0
                        && first.at("/first/packet_number").asInt() > 0,
                first.toString());
    }

    @Test
    void classesAreCountedByTheirLives() {
        assertRows(
                match(0),
                "SELECT bool_and(closed_dormancy > 0 AND dormant_seconds > open_seconds) FROM classes WHERE class_name = 'ArenaPickup'",
                "true");
        assertRows(
                match(0),
                "SELECT DISTINCT round(mean_gap * 30) FROM classes WHERE class_name = 'ArenaCharacter'",
                "1.0");
    }

    @Test
    void showGoesDownToEachProperty() {
        Path capture = match(0);
        String packet = Run.rows(capture, "SELECT min(packet_number) FROM properties WHERE name = 'Health'")
                .get(0);
        assertTrue(Run.of("show", capture, packet).out().matches("(?s).* 32 +property 17 Health: 100.0\n.*"));
    }

    @Test
    void aSchemaLearnedFromARecordingGivesTheSameValues() {
        Path capture = match(10);
        Run.of("record", capture, "--connection", 1, "-o", folder.resolve("a.replay"))
                .succeeded();
        Run.of("schema", "learn", folder.resolve("a.replay"), "-o", folder.resolve("a.json"))
                .succeeded();
        // A block that waits for its movement's precision can name the class of an actor that opens after it.
        String sql =
                "SELECT name, regexp_replace(value, '^\\w+#', '#') FROM properties UNION ALL SELECT name, parameters FROM rpcs ORDER BY ALL";
        assertEquals(
                Run.of("query", capture, "-e", sql).out(),
                Run.of("query", capture, "--schema", folder.resolve("a.json"), "-e", sql)
                        .succeeded()
                        .out());
    }

    @Test
    void theFirstFormatStillOpens() {
        assertTrue(
                Run.of("schema", "check", Run.fixture("recording-v1.replay"), "--schema", Run.fixture("schema-v1.json"))
                        .out()
                        .endsWith("(100%) decode exactly\n"));
    }

    @Test
    void aStockRecordingHasTypedValuesWithNoSchema() {
        Path file = Run.corpus("replays/shootergame-ue4.23.replay");
        assertRows(
                file,
                "SELECT round(value::DOUBLE, 2) FROM properties WHERE class_name = 'PlayerPawn_C' AND name = 'ReplayLastTransformUpdateTimeStamp' ORDER BY packet_number DESC LIMIT 1",
                "70.59");
        assertRows(file, """
                SELECT count(*) > 100, max(step) < 600, bool_and(guessed) FROM (
                  SELECT guessed, abs(p.x - coalesce(lag(p.x) OVER w, a.x)) + abs(p.y - coalesce(lag(p.y) OVER w, a.y)) step
                  FROM properties p JOIN actors a USING (actor_id) WHERE p.class_name = 'PlayerPawn_C' AND name = 'ReplicatedMovement'
                  WINDOW w AS (PARTITION BY actor_id ORDER BY p.packet_number))""", "true,true,true");
        assertRows(file, "SELECT count(value) > 0.95 * count(*) FROM properties", "true");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shootergame-ue4.23.replay",
                "fortnite-6.21.replay",
                "fortnite-11.30-creative.replay",
                "valorant-12.11.vrf"
            })
    void whatIsLearnedFromARealRecordingIsAValidSchema(String name) {
        Run.of("schema", "learn", Run.corpus("replays/" + name), "-o", folder.resolve("game.json"))
                .succeeded();
        assertTrue(Run.of("schema", "show", folder.resolve("game.json"), "--class", "Actor")
                .succeeded()
                .out()
                .contains("RemoteRole"));
    }

    @Test
    void theStockActorDecodesRealTraffic() {
        Path lyra = Run.corpus("captures/lyra-ue5.pcap");
        String joined =
                " FROM properties p JOIN actors a USING (actor_id) WHERE a.dynamic AND subobject_guid IS NULL AND ";
        assertRows(
                lyra,
                "SELECT name, count(*)" + joined
                        + "p.packet_number = a.packet_number AND name IN ('RemoteRole', 'Owner') GROUP BY 1 ORDER BY 1",
                "Owner,15",
                "RemoteRole,22");
        assertRows(
                lyra,
                "SELECT count(*) > 100, max(abs(p.x - a.x) + abs(p.y - a.y)) < 5000" + joined
                        + "name = 'ReplicatedMovement'",
                "true,true");
        assertRows(
                lyra,
                "SELECT count(*) > 100 FROM blocks WHERE status = 'partial' AND known_bits BETWEEN 1 AND bits - 1",
                "true");
        assertRows(
                Run.corpus("captures/spellbreak-ue4.pcap"),
                "SELECT value, count(*) FROM properties WHERE name = 'Role' GROUP BY 1",
                "Authority,34");
    }
}
