package dev.unbunch.report;

import dev.unbunch.diagnose.Finding;
import dev.unbunch.diagnose.FindingCount;
import dev.unbunch.sql.Database;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Units;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads findings back from their table, and prints them. */
public final class Findings {
    /** Of one code, this many are shown in full. */
    private static final int LISTED = 3;

    private Findings() {}

    public static List<Finding> read(Database database, String schema) {
        return database
                .rows(
                        "SELECT session, code, severity, connection_id, player, time, packet_numbers, actor, member, message, advice FROM "
                                + schema + ".findings")
                .stream()
                .map(row -> new Finding(
                        row.text(0),
                        row.text(1),
                        row.text(2),
                        (int) row.number(3),
                        row.isNull(4) ? null : row.text(4),
                        row.number(5),
                        Pattern.compile("\\d{1,18}")
                                .matcher(row.text(6))
                                .results()
                                .map(number -> Long.valueOf(number.group()))
                                .toList(),
                        row.isNull(7) ? null : row.text(7),
                        row.isNull(8) ? null : row.text(8),
                        row.text(9),
                        row.text(10)))
                .sorted(Finding.WORST_FIRST)
                .toList();
    }

    /** Findings of one severity and code together, the worst and earliest kind first. */
    static Collection<List<Finding>> grouped(List<Finding> findings) {
        return findings.stream()
                .collect(Collectors.groupingBy(
                        finding -> finding.severity() + finding.code(), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    public static void print(List<Finding> findings, boolean all, Console console) {
        boolean sessions = findings.stream().map(Finding::session).distinct().count() > 1;
        for (List<Finding> group : grouped(findings)) {
            Finding first = group.get(0);
            console.println(
                    first.severity() + " " + first.code()
                            + (group.size() > 1 ? " (" + Units.count(group.size()) + ")" : ""),
                    first.severity().equals(Finding.ERROR)
                            ? Console.Colour.RED
                            : first.severity().equals(Finding.WARNING) ? Console.Colour.YELLOW : Console.Colour.BOLD);
            for (Finding finding : group.subList(0, all ? group.size() : Math.min(LISTED, group.size()))) {
                console.println("  " + Units.clock(Math.max(0, finding.time())) + ", "
                        + (sessions ? finding.session() + ", " : "") + "connection " + finding.connectionId()
                        + (finding.player() == null ? "" : " (" + Escapes.clip(finding.player(), 40) + ")")
                        + (finding.packetNumbers().size() == 1 ? ", packet " : ", packets ")
                        + finding.packetNumbers().stream().map(String::valueOf).collect(Collectors.joining(" ")));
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
