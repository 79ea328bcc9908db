package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.unbunch.arena.Scenario;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The summary, SQL, the shell, diff with its budgets, and the report give one figure for one measure. */
class AgreementTest {
    private static final String NEXT = "; SELECT 'next' AS next; ";
    private static final String RATES =
            "SELECT coalesce(class_name, '(unknown)'), sum(updates) / sum(open_seconds) FROM classes %s GROUP BY 1 HAVING sum(open_seconds) >= 0.5 AND sum(updates) > 0";

    @TempDir
    Path folder;

    /** The scenarios are the sessions of one export, since a database for each would take a minute. */
    @Test
    void onEveryScenario() throws IOException {
        Path matches = Files.createDirectory(folder.resolve("matches"));
        for (Scenario scenario : Scenario.values()) {
            Captures.match(matches.resolve(scenario + ".pcap"), scenario, 1, 4, 0, 1);
        }
        Run.of("export", "--each", matches, "-o", folder.resolve("tables")).succeeded();
        assertAgreement(folder.resolve("tables"));
    }

    /** Likewise these folders' captures are the sessions of one export. Iris has no actors, so it cannot stand alone. */
    @ParameterizedTest
    @ValueSource(strings = {"captures iris", "cases"})
    void onEveryCaptureOfTheCorpus(String names) throws IOException {
        List<Object> command = new ArrayList<>(List.of("export", "--each", "-o", folder.resolve("tables")));
        for (String name : names.split(" ", -1)) {
            try (Stream<Path> files = Files.list(Run.corpus(name))) {
                files.filter(file -> file.getFileName().toString().contains(".pcap"))
                        .sorted()
                        .forEach(command::add);
            }
        }
        Run.of(command.toArray()).succeeded();
        assertAgreement(folder.resolve("tables"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "captures/spellbreak-ue4.pcap",
                "captures/lyra-ue5.pcap",
                "replays/shootergame-ue4.23.replay",
                "replays/valorant-12.10.vrf",
                "replays/fortnite-11.30-creative.replay",
                "replays/fortnite-6.01.replay"
            })
    void onOneFileOfTheCorpus(String name) throws IOException {
        assertAgreement(Run.corpus(name));
    }

    @Test
    void theWholeSummaryGivesAClassItsWholeName() throws IOException {
        String name = "BP_" + "VeryLong".repeat(8) + "_C";
        Path tables = folder.resolve("tables");
        Run.of("export", Run.fixture("ue5.5.pcap"), "-o", tables).succeeded();
        try (Stream<Path> summaries = Files.list(tables.resolve("_summary"))) {
            Path stored = summaries.findAny().orElseThrow();
            Files.writeString(stored, Files.readString(stored).replace("YardPawn", name));
        }
        assertTrue(Run.of("summary", "--all", tables).succeeded().out().contains("\n" + name + " "));
        assertFalse(Run.of("summary", tables).succeeded().out().contains(name));
    }

    private void assertAgreement(Path file) throws IOException {
        Path page = folder.resolve("page.html");
        // A limit of 0 makes diff state each of its figures.
        Path budget = Files.writeString(folder.resolve("budget.json"), """
                {"format": 2, "classes": {"*": {"updates_per_second": 0}}, "timing": {"tick_ms": 0}}""");
        String[] answers = Run.of(
                        "shell",
                        "-c",
                        "open '" + file + "' as s; summary --all" + NEXT + "top classes -n 9999" + NEXT
                                + RATES.formatted("")
                                + NEXT + "SELECT coalesce(median(tick_ms), 0) FROM connections" + NEXT
                                + "top actors -n 9999" + NEXT
                                + RATES.formatted("WHERE session = (SELECT min(session) FROM connections)") + NEXT
                                + "report -o '" + page + "'")
                .succeeded()
                .out()
                .split("next\nnext\n", -1);
        String summary = answers[0];
        Map<String, Double> rates = column(answers[2], 1);
        double tick = Double.parseDouble(cells(answers[3]).get(0)[0]);
        String html = Files.readString(page);
        JsonNode report = new ObjectMapper()
                .readTree(html.substring(html.indexOf("{\"sessions\"")))
                .at("/sessions/0");
        boolean recording = file.toString().matches(".*\\.(replay|vrf)");

        // Of several sessions, top takes the first.
        assertRates(column(answers[5], 1), column(answers[1], 2));
        assertTrue(
                report.get("facts")
                        .toString()
                        .contains(
                                "[\"Median tick\",\"" + (recording || tick == 0 ? "-" : Units.fixed(tick, 1) + " ms")),
                report.get("facts").toString());
        assertEquals(recording, report.get("link").isEmpty());
        assertRates(
                rates,
                column(
                        summary.substring(summary.indexOf("Actors by class"), summary.indexOf("Top actors"))
                                .replace(" (placed)", ""),
                        3));

        String[] costliest =
                cells(summary.substring(summary.indexOf("Top actors"))).get(0);
        String id = costliest[2];
        if (Files.isRegularFile(file)) {
            assertTrue(
                    cells(answers[4]).stream()
                            .anyMatch(row -> row[0].startsWith(costliest[0]) && row[row.length - 1].equals(id)),
                    id + answers[4]);
        }
        assertTrue(
                report.at("/rankings/actors").toString().contains(" " + id + "\""), id + report.at("/rankings/actors"));

        Run run = Run.of("diff", file, file, "--budget", budget, "--json");
        JsonNode diff = new Run(0, run.out(), run.err()).json();
        Map<String, Double> stated = new TreeMap<>();
        diff.get("exceeded")
                .forEach(excess -> stated.put(
                        excess.get("subject").asText(), excess.get("value").asDouble()));
        assertEquals(recording ? 0 : tick, stated.getOrDefault("timing", 0.0), 0.001);
        stated.remove("timing");
        assertFalse(rates.isEmpty());
        assertRates(rates, stated);
        assertEquals("[]", diff.get("differences").toString());
    }

    private static void assertRates(Map<String, Double> expected, Map<String, Double> shown) {
        assertEquals(expected.keySet(), shown.keySet());
        expected.forEach((name, rate) -> assertEquals(rate, shown.get(name), 0.051, name));
    }

    /** The rows of a printed table, without its heading. */
    private static List<String[]> cells(String table) {
        List<String[]> rows = new ArrayList<>();
        table.lines()
                .skip(1)
                .filter(line -> !line.isBlank())
                .forEach(line -> rows.add(line.strip().split(" {2,}", -1)));
        return rows;
    }

    /** A column of rates by the first column, without the rows that have none. */
    private static Map<String, Double> column(String table, int index) {
        Map<String, Double> values = new TreeMap<>();
        cells(table).stream()
                .filter(row -> row[index].matches("\\d+\\.\\d+(E-\\d+)?"))
                .forEach(row -> values.put(row[0], Double.valueOf(row[index])));
        return values;
    }
}
