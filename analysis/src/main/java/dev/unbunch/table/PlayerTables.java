package dev.unbunch.table;

import dev.unbunch.players.PlayerState;
import dev.unbunch.players.Position;

/** Who played, and where everything was. */
final class PlayerTables {
    private static final String AXIS = "In the world, in centimetres.";

    static final Table<PlayerState> PLAYERS = new Table<>(
            "players", "One row per player state of a connection, at its first opening.", PlayerTables::players);

    static final Table<Position> POSITIONS = new Table<>(
            "positions",
            "One row per known position of an actor: its spawn, and each replicated movement or client's move while it is not attached. The rows are not in order of time.",
            PlayerTables::positions);

    private PlayerTables() {}

    private static void players(Columns<PlayerState> table) {
        table.integer(
                        "actor_id",
                        "The player state, as in `actors`. If its channel opened again, the first of them.",
                        row -> row.item().actor().id())
                .wide(
                        "guid",
                        "Its NetGUID, which `properties.ref_guid` refers to.",
                        row -> ActorTable.guid(row, row.item().actor()))
                .text(
                        "name",
                        "The player's last name, as it was sent.",
                        row -> row.item().name())
                .bool(
                        "is_bot",
                        "The engine's `bIsABot`; null if not known.",
                        row -> row.unboxed(row.item().isBot()));
    }

    private static void positions(Columns<Position> table) {
        table.integer(
                        "actor_id",
                        "The actor, as in `actors`.",
                        row -> row.item().actor().id())
                .wide(
                        "guid",
                        "Its NetGUID, which stays the same when its channel opens again.",
                        row -> ActorTable.guid(row, row.item().actor()))
                .text(
                        "class_name",
                        "Its class, or a placed actor's name without its number.",
                        row -> row.connection().labelOf(row.item().actor()))
                .text(
                        "player",
                        "For a player's pawn, their name at that time.",
                        row -> row.item().player())
                .real("x", AXIS, row -> row.item().location().x())
                .real("y", AXIS, row -> row.item().location().y())
                .real("z", AXIS, row -> row.item().location().z())
                .real(
                        "yaw",
                        "Where it faces, in degrees from 0 up to 360; null if not known.",
                        row -> row.unboxed(row.item().yaw()));
    }
}
