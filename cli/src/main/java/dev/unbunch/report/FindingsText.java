package dev.unbunch.report;

import dev.unbunch.diagnose.Finding;
import dev.unbunch.diagnose.FindingCount;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Units;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** Prints findings, with those of one kind together. */
public final class FindingsText {
    /** Of one code, this many are shown in full. */
    private static final int LISTED = 3;

    private FindingsText() {}

    /** Findings of one severity, code and advice together, the worst and earliest kind first. */
    static Collection<List<Finding>> grouped(List<Finding> findings) {
        return findings.stream()
                .collect(Collectors.groupingBy(
                        finding -> List.of(finding.severity(), finding.code(), finding.advice()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }

    private static String place(Finding finding, boolean withSession) {
        String session = withSession ? finding.session() + ", " : "";
        List<Long> packets = finding.packetNumbers();
        return (finding.connectionId() == Finding.NO_CONNECTION
                        ? session + "the whole session"
                        : Units.clock(Math.max(0, finding.time())) + ", " + session + "connection "
                                + finding.connectionId())
                + (finding.player() == null ? "" : " (" + Escapes.clip(finding.player(), 40) + ")")
                + (packets.isEmpty() ? "" : packets.size() == 1 ? ", packet " : ", packets ")
                + packets.stream().map(String::valueOf).collect(Collectors.joining(" "));
    }

    public static void print(List<Finding> findings, boolean all, Console console) {
        boolean sessions = findings.stream().map(Finding::session).distinct().count() > 1;
        for (List<Finding> group : grouped(findings)) {
            Finding first = group.get(0);
            console.println(
                    first.severity() + " " + first.code()
                            + (group.size() > 1 ? " (" + Units.count(group.size()) + ")" : ""),
                    switch (first.severity()) {
                        case ERROR -> Console.Colour.RED;
                        case WARNING -> Console.Colour.YELLOW;
                        case INFO -> Console.Colour.BOLD;
                    });
            for (Finding finding : group.subList(0, all ? group.size() : Math.min(LISTED, group.size()))) {
                console.println("  " + place(finding, sessions));
                console.paragraph("    ", finding.message());
            }
            if (!all && group.size() > LISTED) {
                console.println("  ... and " + Units.count(group.size() - LISTED) + " more (--all lists them)");
            }
            if (!first.advice().isEmpty()) {
                console.paragraph("  ", "Try: " + first.advice());
            }
            console.println("");
        }
        console.heading(FindingCount.describe(FindingCount.of(findings)));
    }
}
