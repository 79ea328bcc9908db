package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.Vector;
import dev.unbunch.arena.ArenaGame;
import dev.unbunch.arena.MeadowGame;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.profile.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Moves, their answers, and the findings that follow from them. */
class MovementTest {
    private static final Profile PROFILE = Captures.PROFILE;
    private static final List<Datagram> HEALTHY = play(Scenario.STOCK_MOVEMENT, NetEmulation.NONE);
    private static final List<Datagram> FAULTY = play(Scenario.RUBBER_BANDING, NetEmulation.NONE);
    private static final String COUNTS = "SELECT kind, count(*), round(median(error)) FROM moves GROUP BY 1 ORDER BY 1";

    @TempDir
    Path folder;

    private static List<Datagram> play(Scenario scenario, NetEmulation network) {
        return new SimulatedMatch(PROFILE, scenario, network, 1).play(1, 12 * ArenaGame.TICK_RATE);
    }

    private Path save(String name, List<Datagram> datagrams) {
        return Captures.write(folder.resolve(name + ".pcap"), datagrams);
    }

    private static String finding(Path file, String code) {
        for (JsonNode finding : Run.of("diagnose", "--json", file).json().get("findings")) {
            if (finding.get("code").asText().equals(code)) {
                return finding.get("message").asText();
            }
        }
        return "";
    }

    @Test
    void theFindingHasTheSizeThePlaceAndTheCause() {
        String message = finding(save("faulty", FAULTY), "rubber-banding");
        Matcher place = Pattern.compile(
                        "by (\\d+) cm at the median.*; all within \\d+ m of \\((-?\\d+), (-?\\d+), (-?\\d+)\\).*own prediction$")
                .matcher(message);
        assertTrue(place.find(), message);
        assertEquals(MeadowGame.BOG_ERROR, Double.parseDouble(place.group(1)));
        Vector centre = new Vector(
                Double.parseDouble(place.group(2)),
                Double.parseDouble(place.group(3)),
                Double.parseDouble(place.group(4)));
        assertTrue(centre.distanceTo(MeadowGame.BOG) < MeadowGame.BOG_RADIUS, message);
        assertEquals("", finding(save("healthy", HEALTHY), "rubber-banding"));
    }

    @Test
    void theOlderRpcsArePairedToo() {
        Path file = save(
                "old",
                new SimulatedMatch(Profile.engine("4.25"), Scenario.RUBBER_BANDING, NetEmulation.NONE, 1)
                        .play(1, 8 * ArenaGame.TICK_RATE));
        assertEquals(
                List.of("true,100.0"),
                Run.rows(file, "SELECT bool_and(name NOT LIKE '%Packed'), round(median(error)) FROM moves"));
    }

    @Test
    void correctionsThatLossCausesAreBlamedOnIt() {
        String message = finding(
                save("lossy", play(Scenario.STOCK_MOVEMENT, new NetEmulation(20, 0, 25, 0, false))), "rubber-banding");
        assertTrue(message.contains("packet loss coincided with"), message);
    }

    @Test
    void answersThatTheCaptureLacksAreNotUnanswered() {
        List<Datagram> oneWay = new ArrayList<>(HEALTHY);
        oneWay.subList(oneWay.size() / 3, oneWay.size())
                .removeIf(one -> one.source().equals(VirtualNetwork.SERVER));
        assertEquals("", finding(save("one-way", oneWay), "unanswered-moves"));
    }

    @Test
    void oneDroppedPacketHidesNoBacklog() {
        List<Datagram> match = new ArrayList<>(play(Scenario.UNANSWERED_MOVES, NetEmulation.NONE));
        int at = match.size() / 3;
        while (!match.get(at).source().equals(VirtualNetwork.SERVER)) {
            at++;
        }
        match.remove(at);
        assertTrue(finding(save("dropped", match), "unanswered-moves").contains("moves in a row"));
    }

    @Test
    void anAnswerThatTheCaptureHoldsBeforeItsMoveIsPaired() {
        List<Datagram> skewed = FAULTY.stream()
                .map(one -> one.source().equals(VirtualNetwork.SERVER)
                        ? one
                        : new Datagram(0, one.time() + 40_000_000, one.source(), one.destination(), one.payload()))
                .sorted(Comparator.comparingLong(Datagram::time))
                .toList();
        assertEquals(Run.rows(save("whole", FAULTY), COUNTS), Run.rows(save("skewed", skewed), COUNTS));
    }

    @Test
    void theShellHasTheRateOfTheSummary() {
        Path file = save("faulty", FAULTY);
        Matcher rate = Pattern.compile("corrections? \\((\\d\\.\\d+) a second")
                .matcher(Run.of("summary", file).out());
        assertTrue(rate.find());
        assertTrue(Run.of("shell", file, "-c", "moves").out().contains(" " + Double.parseDouble(rate.group(1)) + " "));
    }

    @Test
    void playCountsTheActorsThatItCannotName() {
        Path file = save("late", FAULTY.subList(FAULTY.size() / 2, FAULTY.size()));
        assertTrue(Run.of("play", file, "--at", 2)
                .succeeded()
                .out()
                .matches("(?s).*Not listed: \\d+ actors whose opening.*"));
    }

    @Test
    void oneDirectionRulesOutNoCause() {
        Path file = save(
                "down",
                FAULTY.stream()
                        .filter(one -> one.source().equals(VirtualNetwork.SERVER))
                        .toList());
        assertTrue(finding(file, "rubber-banding").contains("cannot be ruled out"));
    }

    /** The pawn's calls as an edited engine would send them: at other indexes, and with bits of its own in each move. */
    private static Datagram edited(Datagram sent, Random random, int before, int after) {
        Direction direction = sent.direction(VirtualNetwork.SERVER);
        if (!(PacketCodec.read(sent, direction, PROFILE) instanceof Packet.Data data)) {
            return sent;
        }
        List<Bunch> bunches = data.bunches().stream()
                .map(bunch -> {
                    if (bunch.isReliable() || bunch.isPartial() || bunch.flags() != 0) {
                        return bunch;
                    }
                    ActorBunch content = ActorBunch.read(
                            new BitReader(bunch.payload()), bunch, direction, PROFILE, 0, new GuidCache());
                    return bunch.withPayload(content.withBlocks(content.blocks().stream()
                                    .map(block -> block.hasProperties()
                                            ? block
                                            : block.withPayload(
                                                    editedCall(block.payload(), direction, random, before, after)))
                                    .toList())
                            .toBits(direction, PROFILE));
                })
                .toList();
        return new Datagram(
                0,
                sent.time(),
                sent.source(),
                sent.destination(),
                PacketCodec.write(
                        new Packet.Data(data.prefix(), data.header(), data.acks(), bunches), direction, PROFILE));
    }

    private static Bits editedCall(Bits block, Direction direction, Random random, int before, int after) {
        for (int width = 4; width <= 7; width++) {
            try {
                BitReader in = new BitReader(block);
                int index = in.uint("index", width);
                if (in.packed("length") == in.remaining() && in.bit("present") && in.packed("size") == in.remaining()) {
                    int prefix = direction.fromServer() || before == 0 ? 0 : before + random.nextInt(before);
                    Bits inside = new BitWriter()
                            .uint(random.nextInt(1 << prefix), prefix)
                            .bits(in.rest())
                            .uint(random.nextInt(1 << after), after)
                            .toBits();
                    Bits parameters = new BitWriter()
                            .bit(true)
                            .packed(inside.length())
                            .bits(inside)
                            .toBits();
                    return new BitWriter()
                            .bounded(index + 77, 200)
                            .packed(parameters.length())
                            .bits(parameters)
                            .toBits();
                }
            } catch (WireException e) { // The index has another width.
            }
        }
        return block;
    }

    @ParameterizedTest
    @CsvSource({"0,0", "9,0", "12,11"})
    void anEditedEngineMidSessionGivesTheSameCounts(int before, int after) {
        int start = FAULTY.size() / 4;
        Random random = new Random(before);
        Path file = save(
                "edited",
                FAULTY.stream()
                        .skip(start)
                        .map(one -> edited(one, random, before, after))
                        .toList());
        Path whole = save("whole", FAULTY);

        assertEquals(
                Run.rows(whole, COUNTS.replace("GROUP", "WHERE packet_number > " + start + " GROUP")),
                Run.rows(file, COUNTS));
        assertEquals(List.of("true,0"), Run.rows(file, "SELECT bool_and(guessed), count(name) FROM moves"));
        // Every location that it gives is the one that was sent.
        String located = "SELECT client_time, x, y FROM moves WHERE kind = 'move' AND x IS NOT NULL";
        List<String> found = Run.rows(file, located);
        assertTrue(found.size() > 40 && Run.rows(whole, located).containsAll(found), found.toString());
        assertTrue(finding(file, "rubber-banding").contains("by 100 cm at the median"));
    }

    @Test
    void diffAndBudgetsCompareCorrections() throws IOException {
        Path healthy = save("healthy", HEALTHY);
        Path faulty = save("faulty", FAULTY);
        String rate = Run.of("summary", faulty).out().replaceAll("(?s).*corrections \\((\\S+) a second.*", "$1");
        assertTrue(Run.of("diff", healthy, faulty).out().lines().anyMatch(line -> line.startsWith("corrections")));

        Path budget = Files.writeString(
                folder.resolve("budget.json"),
                "{\"format\": 2, \"movement\": {\"corrections_per_second\": 0.5, \"correction_cm\": 50}}");
        JsonNode exceeded = new Run(
                        0,
                        Run.of("diff", "--json", "--budget", budget, healthy, faulty)
                                .out(),
                        "")
                .json()
                .get("exceeded");
        assertEquals(100, exceeded.at("/0/value").asDouble(), 0.1);
        assertEquals(Double.parseDouble(rate), exceeded.at("/1/value").asDouble(), 0.006);
        Run.of("diff", "--strict", "--budget", budget, faulty, healthy).succeeded();
        List<Datagram> thinned = new ArrayList<>(HEALTHY);
        thinned.subList(thinned.size() / 3, thinned.size() / 2)
                .removeIf(one -> one.source().equals(VirtualNetwork.SERVER));
        assertEquals(
                1,
                Run.of("diff", "--strict", "--budget", budget, faulty, save("thinned", thinned))
                        .status());
    }

    @Test
    void aSchemaNamesAGamesOwnMoves() throws IOException {
        Path file = save("healthy", HEALTHY);
        String call = Run.rows(
                        file,
                        "SELECT DISTINCT class_name || '.#' || handle FROM rpcs WHERE name = 'ClientMoveResponsePacked'")
                .get(0);
        Path schema = Files.writeString(
                folder.resolve("schema.json"),
                "{\"moves\": {\"" + call + "\": {\"kind\": \"correction\", \"time\": \"When\"}}}");
        assertEquals(
                Run.summary(file).at("/totals/move_acks"),
                Run.of("summary", "--json", "--schema", schema, file).json().at("/totals/corrections"));
        assertTrue(Run.of("summary", "--schema", schema, file).err().contains(call + " has no time"));
        Files.writeString(schema, "{\"moves\": {\"" + call + "\": {\"kind\": \"move\"}}}");
        assertTrue(Run.of("summary", "--schema", schema, file).err().contains(call + " was never called"));
    }

    @Test
    void everyAckOfSpellbreakQuotesOneOfItsMoves() throws IOException {
        Path capture = Run.corpus("captures/spellbreak-ue4.pcap");
        assertEquals(List.of(), Run.rows(capture, COUNTS));
        Path schema = Files.writeString(
                folder.resolve("schema.json"),
                "{\"moves\": {\"PlayerCharacter_BP_C.#82\": {\"kind\": \"move\"}, \"PlayerCharacter_BP_C.#46\": {\"kind\": \"ack\"}}}");
        String sql =
                "SELECT kind, count(*) FROM moves WHERE client_time IN (SELECT client_time FROM moves WHERE kind = 'move') GROUP BY 1 ORDER BY 1";
        assertEquals(
                List.of("kind,count_star()", "ack,208", "move,230"),
                Run.of("query", capture, "--schema", schema, "--format", "csv", "-e", sql)
                        .succeeded()
                        .out()
                        .lines()
                        .toList());
    }
}
