package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.arena.ArenaPlayer;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.capture.CaptureReader;
import dev.unbunch.capture.Frame;
import dev.unbunch.diagnose.Code;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.ip.FrameDecoder;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiagnoseTest {
    /** What else a fault rightly brings with it. */
    private static final Map<Scenario, Set<String>> EXPECTED = Map.of(
            Scenario.ARENA, Set.of(),
            Scenario.REGRESSED, Set.of(),
            Scenario.RELIABLE_BACKLOG, Set.of("reliable-backlog", "disconnect"),
            Scenario.BROKEN_PARTIAL, Set.of("broken-partial", "packet-loss"),
            Scenario.SATURATION, Set.of("saturation", "starved-actor"),
            Scenario.STARVED_ACTOR, Set.of("saturation", "starved-actor"),
            Scenario.HANDOFF, Set.of(),
            Scenario.STOCK_MOVEMENT, Set.of(),
            Scenario.FAILOVER, Set.of("timeout", "handoff"));

    @TempDir
    Path folder;

    private static List<Datagram> play(Scenario scenario) {
        return new SimulatedMatch(Captures.PROFILE, scenario, NetEmulation.NONE, 1).play(2, 360);
    }

    private Path save(String name, List<Datagram> datagrams) {
        return Captures.write(folder.resolve(name), datagrams);
    }

    private static List<JsonNode> findings(Object... arguments) {
        Run run = Run.of(Stream.concat(Stream.of("diagnose", "--json"), Stream.of(arguments))
                .toArray());
        List<JsonNode> findings = new ArrayList<>();
        new Run(0, run.out(), run.err()).json().get("findings").forEach(findings::add);
        assertEquals(
                findings.stream()
                                .anyMatch(finding ->
                                        finding.get("severity").asText().equals("error"))
                        ? 1
                        : 0,
                run.status());
        return findings;
    }

    private static Set<String> serious(Object... arguments) {
        return findings(arguments).stream()
                .filter(finding -> !finding.get("severity").asText().equals("info"))
                .map(finding -> finding.get("code").asText())
                .collect(Collectors.toSet());
    }

    private static String message(String code, Object... arguments) {
        return findings(arguments).stream()
                .filter(finding -> finding.get("code").asText().equals(code))
                .findFirst()
                .orElseThrow()
                .get("message")
                .asText();
    }

    @ParameterizedTest
    @EnumSource(Scenario.class)
    void eachScenarioRaisesItsFindingAndNoOther(Scenario scenario) {
        List<Datagram> datagrams = play(scenario);
        Path capture = save("match.pcap", datagrams);
        assertEquals(EXPECTED.getOrDefault(scenario, Set.of(scenario.toString())), serious(capture));
        for (JsonNode finding : findings(capture)) {
            assertFalse(finding.get("packet_numbers").isEmpty());
            finding.get("packet_numbers")
                    .forEach(number ->
                            assertTrue(number.asInt() >= 1 && number.asInt() <= datagrams.size(), finding.toString()));
        }
    }

    @Test
    void everyCodeHasAScenario() {
        // No server causes these. ImperfectCaptureTest and ObstacleTest make them.
        Set<Code> ofTheCapture = Set.of(
                Code.CLOCK_STEP, Code.SECOND_TAP, Code.SILENCE, Code.OPAQUE, Code.DECODE_FAILURE, Code.NOTHING_READ);
        assertEquals(
                List.of(),
                Stream.of(Code.values())
                        .filter(code -> !ofTheCapture.contains(code))
                        .filter(code -> Stream.of(Scenario.values())
                                .noneMatch(scenario -> scenario.toString().equals(code.toString())))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(longs = {2, 3})
    void aLongHealthyMatchRaisesNothing(long seed) {
        assertEquals(Set.of(), serious(Captures.match(folder.resolve("long.pcap"), Scenario.ARENA, 4, 120, 0, seed)));
    }

    @Test
    void aCaptureThatMerelyStartsOrEndsIsNoFault() {
        List<Datagram> whole = play(Scenario.ARENA);
        for (int end : List.of(2, 9, 15, 400)) {
            assertEquals(Set.of(), serious(save("cut.pcap", whole.subList(0, end))));
        }
        assertEquals(Set.of(), serious(save("late.pcap", whole.subList(300, 900))));
    }

    @Test
    void aBacklogNamesItsCallAndItsCause() {
        Path burst = save("burst.pcap", play(Scenario.RELIABLE_BACKLOG));
        assertTrue(
                message("reliable-backlog", burst)
                        .matches(
                                ".*\\(ArenaCourier\\), mostly MulticastCargo, and the limit is \\d+; it sent them all within.*"));

        SimulatedMatch match = new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, NetEmulation.NONE, 1);
        match.add("Amber");
        match.network.run(60);
        match.network.blocked = datagram -> datagram.destination().equals(VirtualNetwork.SERVER);
        match.network.run(600);
        Path deaf = save("deaf.pcap", match.network.tapped);
        assertTrue(message("reliable-backlog", deaf, "--reliable-buffer", 64)
                .contains("ClientStashChanged, and the limit is 64; the acks had stopped"));
        assertTrue(message("timeout", deaf).startsWith("the client fell silent first"));
    }

    @Test
    void anExportHoldsTheSameFindings() {
        Path capture = save("match.pcap", play(Scenario.SATURATION));
        Run.of("export", capture, "-o", folder.resolve("tables")).succeeded();
        assertEquals(Set.copyOf(findings(capture)), Set.copyOf(findings(folder.resolve("tables"))));
        assertTrue(Run.of("summary", capture).out().contains("(saturation, starved-actor)"));
    }

    @Test
    void aPlayerIsFollowedAcrossTheCapturesOfTwoHostsWhoseClocksDiffer() {
        Map<Boolean, List<Datagram>> byHost = play(Scenario.HANDOFF).stream()
                .collect(Collectors.partitioningBy(datagram ->
                        List.of(datagram.source(), datagram.destination()).contains(SimulatedMatch.SECOND_SERVER)));
        Path east = save("east.pcap", byHost.get(false));
        Path west = save(
                "west.pcap",
                byHost.get(true).stream()
                        .map(one -> new Datagram(
                                0, one.time() + 7_000_000_000L, one.source(), one.destination(), one.payload()))
                        .toList());
        assertTrue(message("handoff", east, west).contains("7.4 s without updates"));
        assertEquals(
                "kind,player,to_server,gap,old_end\nhandoff,Amber,198.51.100.21:7777,0.4,closed by server\n",
                Run.of(
                                "query",
                                east,
                                west,
                                "--offset",
                                "west.pcap=-7",
                                "--format",
                                "csv",
                                "-e",
                                "SELECT kind, player, to_server, round(gap, 1) gap, old_end FROM journeys WHERE player = 'Amber'")
                        .out());
        assertTrue(
                message("handoff", save("dead.pcap", play(Scenario.FAILOVER))).endsWith("the old server went silent"));
    }

    @Test
    void aChangeOfAddressIsAJourney() {
        SimulatedMatch match = new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, NetEmulation.NONE, 1);
        AtomicReference<Endpoint> address = new AtomicReference<>(VirtualNetwork.client(7));
        ArenaPlayer player = new ArenaPlayer(
                ArenaClasses.settings(Captures.PROFILE),
                VirtualNetwork.SERVER,
                "Roamer",
                false,
                match.network.outlet(address::get),
                1);
        for (int number = 7; number <= 8; number++) {
            address.set(VirtualNetwork.client(number));
            match.network.attach(address.get(), player.driver(), player::play);
            match.network.run(400);
        }
        assertEquals(
                List.of("address-change,192.0.2.7:50000,192.0.2.8:50000"),
                Run.rows(
                        save("moved.pcap", match.network.tapped), "SELECT kind, from_client, to_client FROM journeys"));
    }

    @Test
    void realCapturesGiveWhatTheyHold() {
        for (String name :
                List.of("lyra-ue5", "spellbreak-ue4", "encrypted-ue5", "thirdperson-login", "custom-header-login")) {
            Run.of("diagnose", Run.corpus("captures/" + name + ".pcap")).succeeded();
        }
        Run.of("diagnose", "--each", Run.corpus("resaved")).succeeded();
        assertEquals(Set.of("packet-loss"), serious(Run.corpus("captures/utcp-lossy.pcap")));
    }

    @Test
    void packetsRemovedFromARealCaptureAreTheCapturesFault() throws IOException {
        Path original = Run.corpus("captures/spellbreak-ue4.pcap");
        Set<Long> removed = Run.rows(
                        original,
                        "SELECT packet_number FROM packets WHERE delivery = 'acknowledged' AND packet_number > 60 AND packet_number % 17 = 0 ORDER BY 1 LIMIT 10")
                .stream()
                .map(Long::valueOf)
                .collect(Collectors.toSet());
        List<Datagram> kept = new ArrayList<>();
        try (CaptureReader reader = CaptureReader.open(original)) {
            FrameDecoder frames = new FrameDecoder();
            for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
                kept.add(frames.decode(frame).copy());
            }
        }
        kept.removeIf(datagram -> removed.contains(datagram.number()));
        Path holed = save("holed.pcap", kept);
        assertTrue(serious(holed).contains("capture-drop"));
        assertTrue(findings(holed).stream()
                .noneMatch(finding -> finding.get("code").asText().equals("packet-loss")));
        String late = "SELECT count(*) FROM blocks WHERE time > 8";
        assertEquals(Run.rows(original, late), Run.rows(holed, late));
    }
}
