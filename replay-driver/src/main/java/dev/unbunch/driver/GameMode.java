package dev.unbunch.driver;

import dev.unbunch.control.LoginUrl;
import org.jspecify.annotations.Nullable;

/** What a server's game decides about the connections that its driver brings. */
public interface GameMode extends ConnectionListener {
    /** The map's package, for Welcome. */
    String map();

    /** The game mode's class path, for Welcome. */
    String classPath();

    /** Returns the text with which to refuse a player, or null to let them in. */
    @Nullable
    String preLogin(LoginUrl url);

    /** The player has loaded the map, and is to be given a controller. */
    void join(NetConnection connection, LoginUrl url);

    /** Returns the NetGUID of the actor that serves a beacon of this type, or 0 to refuse it. */
    default long beacon(NetConnection connection, String type) {
        return 0;
    }
}
