package dev.unbunch.table;

import dev.unbunch.session.Gap;

/** The stretches that rates leave out. */
final class GapTable {
    static final Table<Gap> GAPS = new Table<>(
            "gaps",
            "One row per stretch of a connection that rates leave out, at the last packet before it.",
            GapTable::gaps);

    private GapTable() {}

    private static void gaps(Columns<Gap> table) {
        table.real(
                        "duration",
                        "Seconds until the next packet.",
                        row -> row.item().duration() / 1e9)
                .text(
                        "kind",
                        "`capture-drop` if the ends went on sending, or else `silence`.",
                        row -> row.item().kind().label());
    }
}
