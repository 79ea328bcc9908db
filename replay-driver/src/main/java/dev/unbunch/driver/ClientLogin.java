package dev.unbunch.driver;

import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.control.UniqueId;
import org.jspecify.annotations.Nullable;

/** A client's part in the login, as a player or as a beacon. */
public final class ClientLogin implements ControlChannel {
    private final ControlMessage request;
    private boolean loggedIn;
    private @Nullable String map;

    @Nullable
    Integer serverChecksum;

    private ClientLogin(ControlMessage request) {
        this.request = request;
    }

    /** {@code url} holds the options, such as {@code ?Name=Player}. */
    public static ClientLogin player(String url, UniqueId id) {
        return new ClientLogin(ControlMessage.of(MessageType.LOGIN, "0", url, id, "NULL"));
    }

    /** Logs in with a recorded Login or BeaconJoin, including whatever the game added to it. */
    public static ClientLogin of(ControlMessage request) {
        return new ClientLogin(request);
    }

    public static ClientLogin beacon(String type, UniqueId id) {
        return new ClientLogin(ControlMessage.of(MessageType.BEACON_JOIN, type, id));
    }

    /** Whether Join has been sent, or a beacon has been given its actor. */
    @Override
    public boolean isLoggedIn() {
        return loggedIn;
    }

    /** The map in the server's Welcome. */
    public @Nullable String map() {
        return map;
    }

    @Override
    public void receive(NetConnection connection, ControlMessage message) {
        ControlMessage netspeed = ControlMessage.of(MessageType.NETSPEED, connection.settings.maxRate());
        switch (message.type()) {
            case ENCRYPTION_ACK -> {
                if (!connection.encryption.enable()) {
                    connection.close("EncryptionFailure");
                }
            }
            case CHALLENGE -> connection.send(request);
            case WELCOME -> {
                map = message.text("map");
                loggedIn = true;
                connection.send(netspeed);
                connection.send(ControlMessage.of(MessageType.JOIN));
            }
            case BEACON_WELCOME -> {
                connection.send(netspeed);
                connection.send(request);
            }
            case BEACON_ASSIGN_GUID -> {
                loggedIn = true;
                connection.send(ControlMessage.of(MessageType.BEACON_NET_GUID_ACK, request.text("beacon_type")));
            }
            case UPGRADE -> {
                serverChecksum = (int) message.number("checksum");
                connection.noteCloseReason("Upgrade: the server's network checksum is " + message.number("checksum"));
            }
            case FAILURE -> connection.noteCloseReason(message.text("reason"));
            default -> connection.listener.message(connection, message);
        }
    }
}
