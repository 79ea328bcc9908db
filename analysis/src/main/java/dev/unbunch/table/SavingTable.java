package dev.unbunch.table;

import dev.unbunch.advise.Saving;

/** The table of advice, which is filled at a session's end. */
public final class SavingTable {
    public static final Table<Saving> SAVINGS = new Table<>(
            "savings",
            "One row per piece of advice, for the whole session: it has no connection or packet, and its time is 0.",
            SavingTable::savings);

    private SavingTable() {}

    private static void savings(Columns<Saving> table) {
        table.text("code", "The rule, such as `quantize`.", row -> row.item().code())
                .text(
                        "class_name",
                        "The class; null for advice on packets.",
                        row -> row.item().className())
                .text(
                        "member",
                        "The property, the RPC or `Rpc.Parameter`; null for the whole actor.",
                        row -> row.item().member())
                .real(
                        "bytes_per_second",
                        "What it would save each player. No byte is in two rows.",
                        row -> row.item().bytesPerSecond())
                .real(
                        "channels",
                        "For `dormancy`, which saves no bytes, the channels that it would close for each player.",
                        row -> row.unboxed(row.item().channels()))
                .bool(
                        "minor",
                        "Whether it is under 5 bytes a second, or 3 channels.",
                        row -> row.item().minor())
                .text("message", "What is wasteful.", row -> row.item().message())
                .text("evidence", "What the session showed.", row -> row.item().evidence())
                .text(
                        "setting",
                        "What to change in the engine or the game.",
                        row -> row.item().setting());
    }
}
