package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.sql.MemberCosts;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;

/** The pages in a real browser. Their policy forbids every request, and the browser logs each one that is tried. */
@Timeout(180)
class ReportIT {
    private static final String HOSTILE = "<script>console.log(1)</script><img src=x>";

    @TempDir
    Path folder;

    private Path match(String name, Scenario scenario) {
        SimulatedMatch match = new SimulatedMatch(Captures.PROFILE, scenario, NetEmulation.NONE, 1);
        match.add("<script>");
        match.add(HOSTILE);
        return Captures.write(folder.resolve(name), match.play(1, 300));
    }

    /** Returns what the page's script has made of its main element. */
    private String open(Path page) throws IOException, InterruptedException {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/chromium")), "there is no Chromium");
        Path log = folder.resolve("log");
        Process browser = new ProcessBuilder(
                        "chromium",
                        "--headless",
                        "--no-sandbox",
                        "--disable-gpu",
                        "--enable-logging=stderr",
                        "--disable-background-networking",
                        "--host-resolver-rules=MAP * ~NOTFOUND",
                        "--user-data-dir=" + folder.resolve("profile"),
                        "--dump-dom",
                        page.toUri().toString())
                .redirectError(log.toFile())
                .start();
        String dom = new String(browser.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, browser.waitFor());
        assertEquals(
                List.of(),
                Files.readAllLines(log).stream()
                        .filter(line -> line.contains("CONSOLE"))
                        .toList());
        return dom.substring(dom.indexOf("<main>"), dom.indexOf("</main>"));
    }

    @Test
    void theReportDrawsAndKeepsNamesAsText() throws Exception {
        Path page = folder.resolve("report.html");
        Run.of("report", match("lossy.pcap", Scenario.PACKET_LOSS), "--since", 2, "--until", 9, "-o", page)
                .succeeded();
        String main = open(page);
        assertTrue(
                main.matches(
                        "(?s).*, only 0:02 to 0:09</span></h1>.* min=\"2\" max=\"9\".*the whole window, 0:02 to 0:09.*"),
                main);
        assertEquals(6, main.split("<canvas", -1).length - 1);
        assertTrue(
                main.contains("packet-loss")
                        && main.contains("&lt;script&gt;")
                        && !main.contains("<script")
                        && !main.contains("<img"),
                main);
    }

    /** Opens the page with a script that works it as a user would, and returns what that script has noted. */
    private List<String> work(Path page, String steps) throws IOException, InterruptedException {
        String script = """
                <script>
                const find = selector => document.querySelector(selector);
                const note = text => find('main').append(`[[${text}]]`);
                function scrub(time) {
                  find('.scrubber input').value = time;
                  find('.scrubber input').dispatchEvent(new Event('input'));
                }
                """ + steps + "</script>";
        return Pattern.compile("\\[\\[(.*?)]]")
                .matcher(open(Files.writeString(page, script, StandardOpenOption.APPEND)))
                .results()
                .map(note -> note.group(1))
                .toList();
    }

    @Test
    void scrubbingShowsWhereAPlayerWasAndBrushingRanksARange() throws Exception {
        Path capture = Captures.match(folder.resolve("match.pcap"), Scenario.RUBBER_BANDING, 2, 8, 0, 1);
        Path page = folder.resolve("report.html");
        Run.of("report", capture, "-o", page).succeeded();

        List<String> notes = work(page, """
                scrub(3);
                find('aside .link').click();
                note(find('.player').textContent);
                find('.player').click();
                note(find('.position').textContent);
                const playhead = find('.playhead').style.transform;
                scrub(6);
                note(find('.position').textContent);
                note(find('.playhead').style.transform !== playhead);
                note(find('.marks .tick') !== null);

                const chart = charts[0];
                const box = chart.getDom().getBoundingClientRect();
                const at = {bubbles: true, clientX: box.left + chart.convertToPixel({xAxisIndex: 0}, 4), clientY: box.top + 10};
                ['mousedown', 'mouseup', 'click'].forEach(type => find('.chart canvas').dispatchEvent(new MouseEvent(type, at)));
                note(Math.round(find('.scrubber input').value));

                scrub(0);
                note(find('.position').textContent);

                const bandwidth = charts.at(-1);
                function drag(...times) {
                  const {left, top} = bandwidth.getDom().getBoundingClientRect();
                  const [from, to] = times.map(time => ({bubbles: true, clientX: left + bandwidth.convertToPixel({xAxisIndex: 0}, time * 1000), clientY: top + 50}));
                  [['mousedown', from], ['mousemove', to], ['mouseup', to]].forEach(([type, where]) =>
                    bandwidth.getDom().querySelector('canvas').dispatchEvent(new MouseEvent(type, where)));
                }
                const rows = kind => [...document.querySelectorAll(`.ranking.${kind} tr`)].slice(1).map(row => [...row.cells]);
                const figure = cell => +cell.title.replace(/\\D/g, '');
                const totals = () => ['classes', 'actors', 'properties', 'rpcs'].map(kind => rows(kind).reduce((sum, cells) => sum + figure(cells.at(-1)), 0));
                const topCall = () => rows('rpcs')[0].map((cell, i) => i === 5 ? figure(cell) : cell.textContent).toSpliced(4, 1);
                const whole = totals();
                drag(5.1, 2.9);
                note(find('.range').textContent);
                note(topCall());
                const parts = [[0.1, 3], [3, 5], [5, 99]].map(range => drag(...range) ?? totals());
                note(whole.map((_, i) => parts.reduce((sum, part) => sum + part[i], 0)));
                find('.reset').click();
                note(totals());
                find('.selection input').click();
                note(totals()[3]);
                """);

        String positions =
                "SELECT format('x {}, y {}, z {} at 0:{:05.2f}', round(x)::INT, round(y)::INT, round(z)::INT, round(m.time, 3))"
                        + " FROM moves m JOIN connections USING (connection_id) WHERE kind = 'move' AND player = '"
                        + notes.get(0)
                        + "' AND m.time BETWEEN %1$d - 0.2 AND %1$d + 0.001";
        List<String> expected =
                Run.rows(capture, "(" + positions.formatted(3) + ") UNION ALL (" + positions.formatted(6) + ")");
        assertTrue(
                notes.get(1).matches(".* at 0:0[23].*") && notes.get(2).matches(".* at 0:0[56].*"), notes.toString());
        assertTrue(
                notes.subList(1, 3).stream().allMatch(note -> expected.contains('"' + note + '"')),
                notes + " against " + expected);
        assertEquals(List.of("true", "true", "4", "Position not known at this moment."), notes.subList(3, 7));

        assertEquals("Rankings for 0:03 to 0:05", notes.get(7));
        String sums = "SELECT (SELECT sum(bits) FROM classes), (SELECT sum(bits) FROM blocks), (SELECT sum(bits) FROM "
                + MemberCosts.properties("") + "), (SELECT sum(bits) FROM " + MemberCosts.rpcs("") + ")";
        String whole = Run.rows(capture, sums).get(0);
        assertEquals(List.of(whole, whole), notes.subList(9, 11));
        assertEquals(
                Run.rows(
                        capture,
                        "SELECT class_name || '.' || coalesce(name, '#' || handle), direction, if(reliable, 'yes', 'no'), format('{:g}', count(*) / 2), sum(bits) FROM rpcs"
                                + " WHERE time >= 3 AND time < 5 GROUP BY 1, 2, 3 ORDER BY 5 DESC LIMIT 1"),
                notes.subList(8, 9));
        assertEquals(
                Run.rows(
                        capture,
                        "SELECT sum(bits) FROM " + MemberCosts.rpcs("")
                                + " r WHERE time >= (SELECT min(time) + 1 FROM actors WHERE connection_id = r.connection_id)"),
                notes.subList(11, 12));
    }

    /** The runner leaves a lobby by a teleport at 2 s, and is in a gap from 4 s to 6 s. */
    @Test
    void theFrameLeavesOutALobbyAndAParkedPlayerAndAGapHidesTheRunner() throws Exception {
        Path page = folder.resolve("report.html");
        Run.of("report", Run.fixture("export-v1"), "-o", page).succeeded();

        List<String> notes = work(page, """
                const [runner, parked] = readActors({
                  actors: [['s', '', 'Pawn', 2, '1:1', true, true, null], ['s', '', 'Pawn', 4, '1:2', true, false, null]],
                  legs: [[0, 4000, '1000,-90000,0,,,1000,90000,0,,,1000,500,300,,'], [0, 9000, '6000,700,0,,'], [1, 9000, '0,80000,80000,,']],
                  playerStep: 0.5, names: [], properties: [], propertiesLeftOut: []});
                note(boxAround([runner.placeAt(2.5), parked.placeAt(2.5)], 2.5));
                note([1.5, 2.5, 5, 7, 10].map(time => runner.placeAt(time)?.x ?? 'gone'));
                """);

        assertEquals(List.of("0,500,0,300", "-90000,250,gone,700,gone"), notes);
    }

    @Test
    void anExportWithoutPositionsDraws() throws Exception {
        Path page = folder.resolve("report.html");
        Run.of("report", Run.fixture("export-v1"), "-o", page).succeeded();
        assertTrue(
                open(page).matches("(?s).*class=\"viewer\".*Timeline.*Top classes.*older than the table of savings.*"));
    }

    @Test
    void theTwoSessionFormDraws() throws Exception {
        Path page = folder.resolve("diff.html");
        assertEquals(
                1,
                Run.of("diff", match("a.pcap", Scenario.ARENA), match("b.pcap", Scenario.REGRESSED), "--html", page)
                        .status());
        assertTrue(open(page).matches("(?s).*Differences.*ArenaPickup.*B: Match.*B: Savings.*ArenaPickup.*Change: .*"));
    }

    @Test
    void aScriptErrorWouldBeNoticed() throws IOException {
        Path page = Files.writeString(folder.resolve("broken.html"), "<main></main><script>undefinedName()</script>");
        assertThrows(AssertionFailedError.class, () -> open(page));
    }
}
