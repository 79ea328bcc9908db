package dev.unbunch.sql;

import dev.unbunch.diagnose.Code;
import dev.unbunch.diagnose.Finding;
import dev.unbunch.diagnose.Severity;
import dev.unbunch.task.DataAccessException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads findings back from their table. */
public final class StoredFindings {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    private StoredFindings() {}

    /** The worst first. */
    public static List<Finding> read(Database database, String schema) {
        return database
                .rows(
                        "SELECT session, code, severity, connection_id, player, time, packet_numbers, actor, member, message, advice FROM "
                                + schema + ".findings")
                .stream()
                .map(StoredFindings::finding)
                .sorted(Finding.WORST_FIRST)
                .toList();
    }

    private static Finding finding(Row row) {
        return new Finding(
                row.text(0),
                named(Code.values(), row.text(1)),
                named(Severity.values(), row.text(2)),
                (int) row.number(3),
                row.isNull(4) ? null : row.text(4),
                row.number(5),
                NUMBER.matcher(row.text(6))
                        .results()
                        .map(number -> Long.valueOf(number.group()))
                        .toList(),
                row.isNull(7) ? null : row.text(7),
                row.isNull(8) ? null : row.text(8),
                row.text(9),
                row.text(10));
    }

    private static <T> T named(T[] constants, String name) {
        return Stream.of(constants)
                .filter(constant -> constant.toString().equals(name))
                .findAny()
                .orElseThrow(() -> new DataAccessException("the exported findings hold '" + name
                        + "', which this unbunch does not know; use a newer one"));
    }
}
