package dev.unbunch.table;

import dev.unbunch.diagnose.Finding;
import dev.unbunch.diagnose.Journey;
import dev.unbunch.text.Json;

/** The tables that are filled at a session's end. {@link Tables#ALL} lists them with the rest. */
public final class FindingTables {
    public static final Table<Finding> FINDINGS = new Table<>(
            "findings",
            "One row per diagnosis, at its first evidence. One about the whole session has no connection.",
            FindingTables::findings);

    static final Table<Journey> JOURNEYS = new Table<>(
            "journeys",
            "One row per move of a player, at the start of the new connection or address.",
            FindingTables::journeys);

    private FindingTables() {}

    private static void findings(Columns<Finding> table) {
        table.text("code", "Such as `packet-loss`.", row -> row.item().code())
                .text(
                        "severity",
                        "`info`, `warning` or `error`.",
                        row -> row.item().severity())
                .text("message", "What happened.", row -> row.item().message())
                .text("player", "The connection's player.", row -> row.item().player())
                .text(
                        "packet_numbers",
                        "The packets that prove it, or the first eight, as a JSON array.",
                        row -> Json.toText(row.item().packetNumbers()))
                .text("actor", "The class or asset involved.", row -> row.item().actor())
                .text(
                        "member",
                        "The RPC or property involved.",
                        row -> row.item().member())
                .text(
                        "advice",
                        "What to try; empty for `info`.",
                        row -> row.item().advice());
    }

    private static void journeys(Columns<Journey> table) {
        table.text(
                        "kind",
                        "`handoff` to another server, `travel` to another map, `reconnect` or `address-change`.",
                        row -> row.item().kind())
                .text("player", "The player's name.", row -> row.item().player())
                .text(
                        "player_id",
                        "The id by which the player is followed. Without one, the name serves.",
                        row -> row.item().playerId())
                .integer(
                        "from_connection_id",
                        "The connection that was left.",
                        row -> row.item().fromConnection())
                .text("from_server", "The server before.", row -> row.item().fromServer())
                .text("to_server", "The server after.", row -> row.item().toServer())
                .text(
                        "from_client",
                        "The client's address before.",
                        row -> row.item().fromClient())
                .text(
                        "to_client",
                        "The client's address after.",
                        row -> row.item().toClient())
                .real(
                        "gap",
                        "Seconds without an actor update.",
                        row -> row.unboxed(row.item().gap()))
                .text(
                        "old_end",
                        "`closed by server`, `closed by client` or `silent`.",
                        row -> row.item().oldEnd());
    }
}
