package dev.unbunch.arena;

import dev.unbunch.control.LoginUrl;
import dev.unbunch.world.ServerWorld;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who may join a practice game, and into which room. */
final class Seating {
    private static final int MAX_PLAYERS = 4000;
    private static final int MAX_NAME = 64;

    /** Later players get side rooms with no bots or pickups, so that a load test measures more than the game. */
    private static final int MAIN_ROOM_SEATS = 16;

    private static final int SIDE_ROOM_SEATS = 4;

    private Seating() {}

    static String name(LoginUrl url) {
        return Objects.toString(url.option("Name"), "Player");
    }

    /** The text with which to refuse a player, or null to let them in. */
    static @Nullable String refusal(LoginUrl url, int players) {
        return players >= MAX_PLAYERS ? "Server full" : name(url).length() > MAX_NAME ? "Name too long" : null;
    }

    static int freeRoom(ServerWorld world) {
        int room = 0;
        while (world.occupancy(room) >= (room == 0 ? MAIN_ROOM_SEATS : SIDE_ROOM_SEATS)) {
            room++;
        }
        return room;
    }
}
