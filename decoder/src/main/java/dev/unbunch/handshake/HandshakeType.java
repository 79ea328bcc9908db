package dev.unbunch.handshake;

import dev.unbunch.net.Direction;
import org.jspecify.annotations.Nullable;

/** The packets of the stateless handshake. Version 0 sends no type: there it follows from the other fields. */
public enum HandshakeType {
    INITIAL(0, "Initial", Direction.CLIENT_TO_SERVER),
    CHALLENGE(1, "Challenge", Direction.SERVER_TO_CLIENT),
    RESPONSE(2, "Response", Direction.CLIENT_TO_SERVER),
    ACK(3, "Ack", Direction.SERVER_TO_CLIENT),
    RESTART_REQUEST(4, "RestartHandshake", Direction.SERVER_TO_CLIENT),
    RESTART_RESPONSE(5, "RestartResponse", Direction.CLIENT_TO_SERVER),
    VERSION_UPGRADE(6, "VersionUpgrade", Direction.SERVER_TO_CLIENT);

    private final int id;
    private final String label;
    private final Direction direction;

    HandshakeType(int id, String label, Direction direction) {
        this.id = id;
        this.label = label;
        this.direction = direction;
    }

    static @Nullable HandshakeType of(int id) {
        for (HandshakeType type : values()) {
            if (type.id == id) {
                return type;
            }
        }
        return null;
    }

    int id() {
        return id;
    }

    public Direction direction() {
        return direction;
    }

    /** Whether the packet holds a secret id, a timestamp and a cookie. */
    public boolean hasCookie() {
        return this != RESTART_REQUEST && this != VERSION_UPGRADE;
    }

    /** The engine's name for it. */
    @Override
    public String toString() {
        return label;
    }
}
