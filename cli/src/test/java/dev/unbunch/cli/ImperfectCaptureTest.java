package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.arena.ArenaGame;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holes, clock steps, second taps and silences are named, and bend no figure. */
class ImperfectCaptureTest {
    private static final long MILLI = 1_000_000;
    private static final long SECOND = 1000 * MILLI;
    private static final List<Datagram> MATCH = play(2, 30);
    private static final List<Datagram> LONE = play(1, 12);
    private static final Set<String> RATES =
            Set.of("property", "rpc", "update-rate", "bandwidth", "loss", "round-trip", "tick-spacing");

    @TempDir
    Path folder;

    private static List<Datagram> play(int players, int seconds) {
        return new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, NetEmulation.NONE, 1)
                .play(players, seconds * ArenaGame.TICK_RATE);
    }

    private Path save(String name, List<Datagram> datagrams) {
        return Captures.write(folder.resolve(name + ".pcap"), datagrams);
    }

    private static Datagram later(Datagram one, long by) {
        return new Datagram(one.number(), one.time() + by, one.source(), one.destination(), one.payload());
    }

    private static List<Datagram> shifted(List<Datagram> all, int from, int to, long by) {
        List<Datagram> result = new ArrayList<>(all);
        result.subList(from, to).replaceAll(one -> later(one, by));
        return result;
    }

    private static List<Datagram> tappedTwice(List<Datagram> all, UnaryOperator<Datagram> copy) {
        return Stream.concat(all.stream(), all.stream().map(copy))
                .sorted(Comparator.comparingLong(Datagram::time))
                .toList();
    }

    /** The messages of the warnings and errors, by code. */
    private static Map<String, String> serious(Path... files) {
        Run run = Run.of(
                Stream.concat(Stream.of("diagnose", "--json"), Stream.of(files)).toArray());
        Map<String, String> messages = new TreeMap<>();
        for (JsonNode finding : run.json().get("findings")) {
            if (!finding.get("severity").asText().equals("info")) {
                messages.merge(
                        finding.get("code").asText(), finding.get("message").asText(), (a, b) -> a + "\n" + b);
            }
        }
        return messages;
    }

    private static void assertOnly(String code, String words, Path... files) {
        Map<String, String> found = serious(files);
        assertEquals(Set.of(code), found.keySet(), found.toString());
        assertTrue(found.get(code).contains(words), found.toString());
    }

    private static List<Long> totals(JsonNode summary) {
        return Stream.of("connections", "bytes", "bunches", "duplicate_packets")
                .map(key -> summary.get("totals").get(key).asLong())
                .toList();
    }

    private static double duration(Path file) {
        return Run.summary(file).get("sessions").get(0).get("duration").asDouble();
    }

    private static List<String> changedRates(Path clean, Path other) {
        Run run = Run.of("diff", "--json", clean, other);
        List<String> rates = new ArrayList<>();
        for (JsonNode difference : new Run(0, run.out(), run.err()).json().get("differences")) {
            if (RATES.contains(difference.get("kind").asText())) {
                rates.add(difference.toString());
            }
        }
        return rates;
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void eachFaultIsNamedAndChangesNoRate(long seed) {
        Random random = new Random(seed);
        int size = MATCH.size();
        List<Datagram> cut = new ArrayList<>(MATCH);
        int start = size / 5 + random.nextInt(size / 5);
        cut.subList(start, start + 40 + random.nextInt(size / 4)).clear();
        long offset = (2 + random.nextInt(80)) * MILLI;
        List<Datagram> twice = tappedTwice(cut, one -> later(one, offset));
        long step = (random.nextBoolean() ? -1L : 3600L) * (1 + random.nextInt(100)) * SECOND;
        Path faulty = save("faulty", shifted(twice, twice.size() * 3 / 4 + random.nextInt(200), twice.size(), step));
        Path clean = save("clean", MATCH);

        assertEquals(
                Set.of("capture-drop", "clock-step", "second-tap"),
                serious(faulty).keySet());
        assertEquals(duration(clean), duration(faulty), 0.2);
        assertEquals(1, characterRate(faulty) / characterRate(clean), 0.05);

        assertEquals(List.of(), changedRates(clean, faulty));

        List<Datagram> whole = tappedTwice(MATCH, one -> later(one, offset));
        assertEquals(List.of(), changedRates(clean, save("whole", shifted(whole, start, whole.size(), step))));
    }

    /** The updates a second of an actor that lives through the whole match. */
    private static double characterRate(Path file) {
        for (JsonNode group : Run.summary(file).get("actors")) {
            if (group.get("name").asText().equals("ArenaCharacter")) {
                return group.get("updates").asDouble() / group.get("seconds").asDouble();
            }
        }
        throw new AssertionError("no character in " + file);
    }

    @Test
    void theSummarysTrafficRateLeavesOutHolesAndSilences() {
        double clean = trafficRate(save("clean", MATCH));
        List<Datagram> cut = new ArrayList<>(MATCH);
        cut.subList(MATCH.size() / 3, MATCH.size() * 2 / 3).clear();
        assertEquals(1, trafficRate(save("cut", cut)) / clean, 0.05);
        // The longer silence ends the connections.
        for (long seconds : List.of(30L, 400L)) {
            Path silent = save("silent", shifted(MATCH, MATCH.size() / 2, MATCH.size(), seconds * SECOND));
            assertEquals(1, trafficRate(silent) / clean, 0.05);
        }
    }

    /** The server's rate as the summary prints it, in KB a second. */
    private static double trafficRate(Path file) {
        String out = Run.of("summary", file).succeeded().out();
        Matcher rate = Pattern.compile("server to client .* ([\\d.]+) KB/s").matcher(out);
        assertTrue(rate.find(), out);
        return Double.parseDouble(rate.group(1));
    }

    @Test
    void aRateThatDidChangeIsStillSeen() {
        Path regressed = Captures.match(folder.resolve("regressed.pcap"), Scenario.REGRESSED, 2, 20, 0, 1);
        assertFalse(changedRates(save("clean", MATCH), regressed).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 100, 540})
    void aHoleIsCountedWhole(int packets) {
        List<Datagram> cut = new ArrayList<>(LONE);
        cut.subList(120, 120 + packets).clear();
        Path file = save("cut", cut);
        assertOnly("capture-drop", "lacks " + packets + " packets", file);
        assertEquals(List.of("capture-drop,120"), Run.rows(file, "SELECT kind, packet_number FROM gaps"));
    }

    @Test
    void holesWithALonePacketBetweenThemCountOnceAndWithNoAcksMayBeTheNetworks() {
        List<Datagram> down = new ArrayList<>(play(1, 30));
        down.removeIf(one -> !one.source().equals(VirtualNetwork.SERVER));
        down.subList(401, 701).clear();
        down.subList(100, 400).clear();
        Path file = save("holes", down);
        assertOnly("capture-drop", "lacks 600 packets", file);
        String warnings = Run.summary(file).get("warnings").toString();
        assertTrue(warnings.contains("lacks 600 packets, and also the acks"), warnings);
        assertFalse(warnings.contains("not network loss"), warnings);
        assertFalse(Run.of("diagnose", file).out().contains("not at fault"));
    }

    private static List<Datagram> without(List<Datagram> all, IntPredicate dropped) {
        return IntStream.range(0, all.size())
                .filter(dropped.negate())
                .mapToObj(all::get)
                .toList();
    }

    private static boolean isFromServer(int index) {
        return LONE.get(index).source().equals(VirtualNetwork.SERVER);
    }

    @Test
    void scatteredDropsLowerNoRateInADiffAndKeepNoBudget() throws IOException {
        Random random = new Random(1);
        Path clean = save("clean", LONE);
        Path thinned = save("thinned", without(LONE, at -> at > 100 && random.nextInt(100) < 40));
        assertOnly("capture-drop", "make the rates too low", thinned);
        assertEquals(List.of(), changedRates(clean, thinned));

        Path budget = Files.writeString(folder.resolve("budget.json"), "{\"total\": {\"bytes_per_second\": 1e6}}");
        for (Path lacking : List.of(thinned, save("one-sided", without(LONE, ImperfectCaptureTest::isFromServer)))) {
            Run run = Run.of("diff", "--strict", "--budget", budget, clean, lacking);
            assertEquals(1, run.status(), run.out() + run.err());
            assertTrue(run.out().contains("limits on traffic, but"), run.out());
        }
    }

    @Test
    void aSenderWhosePacketsAreAcknowledgedHasNotFallenSilent() {
        assertOnly("capture-drop", "from the client", save("tail", without(LONE, at -> at > 200 && !isFromServer(at))));
    }

    @Test
    void packetsThatTheCaptureHoldsInBatchesAreNoHole() {
        long start = LONE.get(0).time();
        List<Datagram> batched = LONE.stream()
                .sorted(Comparator.<Datagram>comparingLong(one -> (one.time() - start) / (500 * MILLI))
                        .thenComparing(one -> one.source().equals(VirtualNetwork.SERVER)))
                .toList();
        assertFalse(serious(save("batched", batched)).containsKey("capture-drop"));
    }

    @Test
    void aHoleThatStartsInTheHandshakeIsFound() {
        Path file = save("early", without(LONE, at -> at > 0 && at < 300));
        assertOnly("capture-drop", "between the handshake and", file);
        assertEquals(
                "not captured", Run.summary(file).at("/connections/0/login").asText());
    }

    @Test
    void aMissedJoinChangesNeitherTheStepsNorWhoClosed() {
        Path clean = save("clean", LONE);
        int join = Integer.parseInt(Run.rows(clean, "SELECT packet_number FROM messages WHERE name = 'Join'")
                .get(0));
        Path file = save("unjoined", without(LONE, at -> at == join - 1));
        for (String key : List.of("login", "closed_by")) {
            assertEquals(
                    Run.summary(clean).at("/connections/0/" + key),
                    Run.summary(file).at("/connections/0/" + key));
        }
    }

    @Test
    void oneWrongTimeIsNoSilence() {
        for (long by : List.of(10 * SECOND, -10 * SECOND, 86_400 * SECOND)) {
            Path file = save("stray", shifted(LONE, 300, 301, by));
            assertOnly("clock-step", "at packet 301;", file);
            assertEquals(duration(save("clean", LONE)), duration(file), 1e-6);
        }
    }

    @Test
    void theJitterClockTellsAStepFromAPause() {
        assertOnly("clock-step", "forward by 7.5 s", save("step", shifted(LONE, 300, LONE.size(), 7500 * MILLI)));
        assertOnly("silence", "may be either", save("whole", shifted(LONE, 300, LONE.size(), 7 * SECOND)));
    }

    @Test
    void aLongSilenceEndsEvenALoneConnection() {
        Path file = save("long", shifted(LONE, 300, LONE.size(), 301 * SECOND));
        assertEquals(2, Run.summary(file).get("connections").size());
        assertOnly("silence", "new connection", file);
        assertTrue(Run.of("diff", save("clean", LONE), file).out().contains("longest of the server"));
        assertEquals(
                1,
                Run.summary(save("short", shifted(LONE, 300, LONE.size(), 299 * SECOND)))
                        .get("connections")
                        .size());
    }

    @Test
    void bothSidesOfANatCountOnce() {
        Endpoint bridge = Endpoint.ipv4(0xAC110001, 40000);
        Endpoint container = Endpoint.ipv4(0xAC110002, 7777);
        Path file = save(
                "nat",
                tappedTwice(
                        LONE,
                        one -> one.source().equals(VirtualNetwork.SERVER)
                                ? new Datagram(0, one.time() - 20_000, container, bridge, one.payload())
                                : new Datagram(0, one.time() + 20_000, bridge, container, one.payload())));
        assertOnly("second-tap", "across a NAT", file);
        assertEquals(totals(Run.summary(save("clean", LONE))), totals(Run.summary(file)));
    }

    @Test
    void theNetworksDuplicatesStayVisibleUnderASecondTap() {
        List<Datagram> duplicated = new ArrayList<>(LONE);
        for (int at = 500; at > 100; at -= 10) {
            duplicated.add(at + 1, duplicated.get(at));
        }
        List<Long> once = totals(Run.summary(save("once", duplicated)));
        assertEquals(40, once.get(3));
        assertEquals(once, totals(Run.summary(save("twice", tappedTwice(duplicated, one -> later(one, 5 * MILLI))))));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 7})
    void aPacketLoggedAtEachPartOfAHostCountsOnce(int parts) {
        List<Datagram> logged = new ArrayList<>();
        for (int at = 0; at < LONE.size(); at++) {
            for (int part = 0; part < parts + (at % 10 == 9 ? 1 : 0); part++) {
                logged.add(later(LONE.get(at), part * 3000L));
            }
        }
        Path file = save("logged", logged);
        assertOnly("second-tap", parts + " times each", file);
        assertEquals(totals(Run.summary(save("clean", LONE))), totals(Run.summary(file)));
    }

    @Test
    void aChannelReusedInsideAHoleDoesNotKeepItsOldClass() {
        List<Datagram> match = play(2, 60);
        Path clean = save("clean", match);
        for (int seed = 1; seed <= 2; seed++) {
            Random random = new Random(seed);
            List<Datagram> cut = new ArrayList<>(match);
            int start = match.size() / 5 + random.nextInt(match.size() / 5);
            cut.subList(start, start + 40 + random.nextInt(match.size() / 4)).clear();
            assertEquals(List.of(), changedRates(clean, save("cut", cut)), "seed " + seed);
        }
    }

    @Test
    void aLoginThatTheCaptureHoldsLateIsDecoded() {
        int login = Integer.parseInt(
                Run.rows(save("clean", LONE), "SELECT packet_number FROM messages WHERE name = 'Login'")
                        .get(0));
        for (int packets : List.of(4, 100)) {
            List<Datagram> late = new ArrayList<>(LONE);
            Datagram moved = late.remove(login - 1);
            late.add(login + packets, moved);
            JsonNode summary = Run.summary(save("late", late));
            assertEquals("Amber", summary.at("/connections/0/player").asText());
            assertEquals("joined", summary.at("/connections/0/login").asText());
            assertEquals(0, summary.at("/totals/skipped_bunches").asInt());
        }
    }

    private static Path made(String name) {
        return Run.corpus("cases/" + name + ".pcap");
    }

    @Test
    void theCorpusHolesAndSilences() {
        assertOnly("capture-drop", "lacks 600 packets", made("capture-gap-300"));
        assertOnly("silence", "neither end sent for 30", made("both-silent-30s"));
        assertOnly("silence", "neither end sent for 3", made("freeze-3s"));
        assertEquals(
                "Wolfgang77",
                Run.summary(made("login-late")).at("/connections/0/player").asText());
    }

    @ParameterizedTest
    @ValueSource(strings = {"clock-back-5s", "one-time-a-day-ahead", "clock-set-from-1970"})
    void theCorpusClockSteps(String name) {
        Path file = made(name);
        assertOnly("clock-step", "at packet 251", file);
        assertEquals(10.2, duration(file), 0.1);
        Run.of("diff", Run.corpus("captures/spellbreak-ue4.pcap"), file).succeeded();
        Path recording = folder.resolve("stepped.replay");
        Run.of("record", file, "-o", recording).succeeded();
        Path clean = folder.resolve("clean.replay");
        Run.of("record", Run.corpus("captures/spellbreak-ue4.pcap"), "-o", clean)
                .succeeded();
        assertEquals(duration(clean), duration(recording), 0.1);
        assertEquals(
                Run.summary(clean).at("/totals/bunches"), Run.summary(recording).at("/totals/bunches"));
    }

    @Test
    void theCorpusSecondTaps() {
        Path original = Run.corpus("captures/spellbreak-ue4.pcap");
        List<Long> expected = totals(Run.summary(original));
        assertOnly("second-tap", "5.00 ms", made("two-taps-merged"));
        assertOnly("second-tap", "5.00 ms", original, made("second-tap-5ms"));
        assertEquals(expected, totals(Run.summary(made("two-taps-merged"))));
        assertEquals(
                expected,
                totals(Run.of("summary", "--json", original, made("second-tap-5ms"))
                        .json()));
    }
}
