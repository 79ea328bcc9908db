package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.driver.NetEmulation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
        Run.of("report", match("lossy.pcap", Scenario.PACKET_LOSS), "-o", page).succeeded();
        String main = open(page);
        assertEquals(6, main.split("<canvas", -1).length - 1);
        assertTrue(
                main.contains("packet-loss")
                        && main.contains("&lt;script&gt;")
                        && !main.contains("<script")
                        && !main.contains("<img"),
                main);
    }

    @Test
    void theTwoSessionFormDraws() throws Exception {
        Path page = folder.resolve("diff.html");
        assertEquals(
                1,
                Run.of("diff", match("a.pcap", Scenario.ARENA), match("b.pcap", Scenario.REGRESSED), "--html", page)
                        .status());
        assertTrue(open(page).matches("(?s).*Differences.*ArenaPickup.*B: Map.*"));
    }

    @Test
    void aScriptErrorWouldBeNoticed() throws IOException {
        Path page = Files.writeString(folder.resolve("broken.html"), "<main></main><script>undefinedName()</script>");
        assertThrows(AssertionFailedError.class, () -> open(page));
    }
}
