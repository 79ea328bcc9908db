package dev.unbunch.driver;

import dev.unbunch.bits.Bits;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.LoginUrl;
import dev.unbunch.control.MessageType;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Limits;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;

/** The server's part in one connection's login. A client that strays from the order is closed. */
final class ServerLogin implements ControlChannel {

    private enum Stage {
        AWAITING_HELLO,
        AWAITING_LOGIN,
        AWAITING_JOIN,
        JOINED
    }

    private final GameMode game;
    private final Random random;
    private final boolean beacon;
    private Stage stage = Stage.AWAITING_HELLO;
    private LoginUrl url = new LoginUrl("");

    ServerLogin(GameMode game, Random random, boolean beacon) {
        this.game = game;
        this.random = random;
        this.beacon = beacon;
    }

    @Override
    public boolean isLoggedIn() {
        return stage == Stage.JOINED;
    }

    @Override
    public void receive(NetConnection connection, ControlMessage message) {
        MessageType type = message.type();
        boolean inOrder = (stage == Stage.AWAITING_HELLO) == (type == MessageType.HELLO)
                && (stage == Stage.AWAITING_LOGIN) == (type == MessageType.LOGIN);
        if (type == MessageType.UNKNOWN || !message.leftover().isEmpty()) {
            connection.close("ControlChannelMessageUnknown");
        } else if (type == MessageType.DESTRUCTION_INFO) {
            connection.close("ClientSentDestructionInfo");
        } else if (!inOrder || !type.travels(Direction.CLIENT_TO_SERVER)) {
            connection.close("ControlChannelMessageFail");
        } else {
            switch (type) {
                case HELLO -> hello(connection, message);
                case LOGIN -> login(connection, new LoginUrl(message.text("url")));
                case NETSPEED ->
                    connection.sender.rate = (int)
                            Math.min(connection.settings.maxRate(), Math.max(Limits.MIN_RATE, message.number("rate")));
                case JOIN -> join(connection);
                case FAILURE -> connection.noteCloseReason(message.text("reason"));
                case BEACON_JOIN -> joinBeacon(connection, message.text("beacon_type"));
                default -> game.message(connection, message);
            }
        }
    }

    private void hello(NetConnection connection, ControlMessage hello) {
        DriverSettings settings = connection.settings;
        if ((int) hello.number("checksum") != settings.checksum() || hello.number("features") != 0) {
            connection.send(settings.withFeatures(MessageType.UPGRADE, settings.checksum()));
            connection.close("Upgrade");
        } else if (!startEncryption(connection, hello.text("encryption_token"))) {
            refuse(connection, "There is no key for the encryption token");
        } else if (beacon) {
            stage = Stage.AWAITING_JOIN;
            connection.send(ControlMessage.of(MessageType.BEACON_WELCOME));
        } else {
            stage = Stage.AWAITING_LOGIN;
            connection.send(ControlMessage.of(
                    MessageType.CHALLENGE, HexFormat.of().withUpperCase().toHexDigits(random.nextInt())));
        }
    }

    /** A client that names no token stays in the clear, and so does a server that has no keys. */
    private static boolean startEncryption(NetConnection connection, String token) {
        if (token.isEmpty() || connection.settings.encryption() == null) {
            return true;
        } else if (!connection.encryption.takeKey(token)) {
            return false;
        }
        connection.send(ControlMessage.of(MessageType.ENCRYPTION_ACK));
        // That message is the last to go in the clear.
        connection.sender.flush();
        return connection.encryption.enable();
    }

    private void login(NetConnection connection, LoginUrl requested) {
        if (requested.text().chars().anyMatch(Character::isISOControl)) {
            connection.close("ControlChannelMessageFail");
            return;
        }
        String refusal = game.preLogin(requested);
        if (refusal != null) {
            refuse(connection, refusal);
            return;
        }
        url = requested;
        stage = Stage.AWAITING_JOIN;
        connection.send(ControlMessage.of(MessageType.WELCOME, game.map(), game.classPath(), ""));
    }

    private void join(NetConnection connection) {
        if (stage == Stage.AWAITING_JOIN && !beacon) {
            stage = Stage.JOINED;
            game.join(connection, url);
        }
    }

    private void joinBeacon(NetConnection connection, String type) {
        long guid = beacon && stage == Stage.AWAITING_JOIN ? game.beacon(connection, type) : 0;
        if (guid == 0) {
            refuse(connection, "No such beacon");
        } else {
            stage = Stage.JOINED;
            String field = connection.profile().has(Gate.BEACON_ID_VARIANT) ? "net_guid" : "guid";
            connection.send(new ControlMessage(MessageType.BEACON_ASSIGN_GUID.id(), Map.of(field, guid), Bits.EMPTY));
        }
    }

    private static void refuse(NetConnection connection, String text) {
        connection.send(ControlMessage.of(MessageType.FAILURE, text));
        connection.close("PreLoginFailure");
    }
}
