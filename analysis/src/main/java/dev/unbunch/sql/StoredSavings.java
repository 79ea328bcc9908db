package dev.unbunch.sql;

import dev.unbunch.advise.Saving;
import java.util.List;

/** Reads advice back from its table. */
public final class StoredSavings {
    private StoredSavings() {}

    /** By session, and then the largest first. */
    public static List<Saving> read(Database database, String schema) {
        return database
                .rows(
                        "SELECT session, code, class_name, member, bytes_per_second, channels, minor::INTEGER, message, evidence, setting FROM "
                                + schema + ".savings")
                .stream()
                .map(row -> new Saving(
                        row.text(0),
                        row.text(1),
                        row.isNull(2) ? null : row.text(2),
                        row.isNull(3) ? null : row.text(3),
                        row.number(4),
                        row.isNull(5) ? null : row.number(5),
                        row.number(6) != 0,
                        row.text(7),
                        row.text(8),
                        row.text(9)))
                .sorted(Saving.LARGEST_FIRST)
                .toList();
    }
}
