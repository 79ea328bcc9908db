package dev.unbunch.session;

import dev.unbunch.api.Internal;
import dev.unbunch.control.CloseResults;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.LoginUrl;
import dev.unbunch.control.MessageType;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.handshake.HandshakeType;
import dev.unbunch.handshake.SteamAuth;
import dev.unbunch.net.Direction;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How far a connection got, and what its handshake and control messages said. Text is null until it is seen. */
public final class Login {
    /** The first time that a step of the join was seen. */
    public record Step(String name, long time) {}

    /** How the join went. */
    public enum Outcome {
        /** The join is not in the capture. */
        NOT_CAPTURED,
        /** Only the client's first handshake packet was seen. */
        UNANSWERED,
        IN_HANDSHAKE,
        /** The handshake is done, and no control message was read. */
        CONNECTED,
        LOGGING_IN,
        JOINED,
        BEACON,
        REFUSED,
        WRONG_VERSION,
        /** The server welcomed the player, and then sent Failure in place of an actor. */
        JOIN_FAILED;

        /** Its name in JSON and in the tables. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    private static final Set<MessageType> STEPS = EnumSet.of(
            MessageType.HELLO,
            MessageType.UPGRADE,
            MessageType.ENCRYPTION_ACK,
            MessageType.CHALLENGE,
            MessageType.LOGIN,
            MessageType.WELCOME,
            MessageType.NETSPEED,
            MessageType.JOIN,
            MessageType.JOIN_NO_PAWN,
            MessageType.BEACON_WELCOME,
            MessageType.BEACON_JOIN);

    /** Two of the steps that are no control message. SteamAuth has two more. */
    public static final String HANDSHAKE = "handshake";

    public static final String FIRST_ACTOR = "first actor";

    private static final String STEAM_REQUEST = SteamAuth.Type.REQUEST.toString();
    private static final String STEAM_RESULT = SteamAuth.Type.RESULT.toString();

    private static final Map<String, Set<String>> BEFORE = Map.of(
            "Hello",
            Set.of(HANDSHAKE, STEAM_RESULT),
            STEAM_REQUEST,
            Set.of(HANDSHAKE),
            STEAM_RESULT,
            Set.of(STEAM_REQUEST),
            "Challenge",
            Set.of("Hello", "Upgrade", "EncryptionAck"),
            "Login",
            Set.of("Challenge"),
            "Welcome",
            Set.of("Login"),
            "Netspeed",
            Set.of("Welcome", "BeaconWelcome"),
            "Join",
            Set.of("Welcome", "Netspeed"),
            "JoinNoPawn",
            Set.of("Welcome", "Netspeed"),
            FIRST_ACTOR,
            Set.of("Join", "JoinNoPawn", "BeaconJoin"));

    /** Text that is kept for the connection's life is cut to this length. */
    private static final int MAX_TEXT = 1024;

    /** As long as a line of a key file, since the token finds the key. */
    private static final int MAX_TOKEN = 4096;

    private final List<Step> steps = new ArrayList<>();
    private final Farewell farewell = new Farewell();

    private @Nullable HandshakeType lastHandshake;
    private @Nullable String player;
    private @Nullable String playerId;
    private @Nullable String encryptionToken;
    private @Nullable String map;
    private @Nullable String gameMode;
    private @Nullable String beaconType;
    private @Nullable String failure;

    private @Nullable Long clientChecksum;
    private @Nullable Long serverChecksum;
    private int clientFeatures;
    private int features;
    private boolean irisBunches;
    private boolean upgradePending;
    private boolean ticketRejected;
    private boolean featuresDiffer;

    /** Whether the connection is known to have been in play, although its first actor may not be seen. */
    private boolean inPlay;

    private boolean replicates;

    Login() {}

    /** Whether one step comes straight after the other, so that the time between them is the wait for it alone. */
    @Internal
    public static boolean isNext(String before, String step) {
        return BEFORE.getOrDefault(step, Set.of(before)).contains(before);
    }

    /** The time of an actor's opening, unless an earlier one may lie in a hole since the last step. */
    @Internal
    public void noteFirstActor(long time, Gaps gaps) {
        replicates = true;
        if (steps.isEmpty() || gaps.holesSince(steps.get(steps.size() - 1).time).isEmpty()) {
            step(FIRST_ACTOR, time);
        }
    }

    /** An actor channel is in use, although its opening may not have been seen. */
    @Internal
    public void noteActor() {
        replicates = true;
    }

    @Internal
    public void note(long time, Handshake handshake) {
        if (lastHandshake != HandshakeType.ACK) {
            lastHandshake = handshake.type();
        }
        if (handshake.type() == HandshakeType.ACK) {
            step(HANDSHAKE, time);
        }
        inPlay |= handshake.restart();
        // A handshake packet that is repeated after Hello, or that asks for a restart, may lack the features.
        if (!reached(MessageType.HELLO) && handshake.type() != HandshakeType.RESTART_REQUEST) {
            noteFeatures(handshake.type().direction(), handshake.terms().features());
        }
        if (handshake.terms().version() >= 2) {
            noteChecksum(
                    handshake.type().direction(),
                    Integer.toUnsignedLong(handshake.terms().checksum()));
        }
    }

    @Internal
    public void note(long time, SteamAuth message) {
        // A client that asks for the result again has sent its request.
        if (message.type() == SteamAuth.Type.REQUEST || message.type() == SteamAuth.Type.RESEND_RESULT) {
            step(STEAM_REQUEST, time);
        } else if (message.type() == SteamAuth.Type.RESULT) {
            step(STEAM_RESULT, time);
            ticketRejected = !message.accepted();
        }
    }

    /** Whether the join stands at a SteamAuth request. */
    @Internal
    public boolean awaitsSteamAuth() {
        return !steps.isEmpty() && steps.get(steps.size() - 1).name.equals(STEAM_REQUEST);
    }

    @Internal
    public void note(long time, Direction direction, ControlMessage message) {
        MessageType type = message.type();
        if (STEPS.contains(type)) {
            step(type.toString(), time);
        }
        switch (type) {
            case HELLO, UPGRADE -> {
                noteChecksum(direction, message.number("checksum"));
                noteFeatures(direction, (int) message.number("features"));
                upgradePending |= type == MessageType.UPGRADE;
                encryptionToken =
                        type == MessageType.HELLO ? kept(message.text("encryption_token"), MAX_TOKEN) : encryptionToken;
            }
            case CHALLENGE, ENCRYPTION_ACK, BEACON_WELCOME -> upgradePending = false;
            case LOGIN -> {
                player = kept(new LoginUrl(message.text("url")).option("Name"));
                playerId = kept(message.text("unique_id"));
            }
            case WELCOME -> {
                map = kept(message.text("map"));
                gameMode = kept(message.text("game_mode"));
            }
            case BEACON_JOIN -> {
                playerId = kept(message.text("unique_id"));
                beaconType = kept(message.text("beacon_type"));
            }
            case FAILURE -> noteFailure(time, direction, kept(message.text("reason")));
            case CLOSE_REASON -> farewell.noteReason(direction, kept(message.text("reason")));
            default -> {}
        }
    }

    private void noteFailure(long time, Direction direction, @Nullable String text) {
        farewell.noteFailure(direction, text);
        if (direction.fromServer()) {
            failure = failure != null ? failure : text;
            if (!steps.isEmpty() && !inPlay && !replicates) {
                step(MessageType.FAILURE.toString(), time);
            }
        }
    }

    /** The latest word counts, since a client takes on the features of the server's Upgrade. */
    private void noteFeatures(Direction sender, int offered) {
        features = offered;
        if (sender.fromServer()) {
            featuresDiffer = offered != clientFeatures;
        } else {
            clientFeatures = offered;
        }
    }

    @Internal
    public void step(String name, long time) {
        if (!reached(name)) {
            steps.add(new Step(name, time));
        }
    }

    @Internal
    public void restore(String carriedPlayer, String carriedMap) {
        player = kept(carriedPlayer);
        map = kept(carriedMap);
        inPlay = true;
    }

    @Internal
    public void noteIris() {
        irisBunches = true;
    }

    private void noteChecksum(Direction sender, long checksum) {
        if (sender.fromServer()) {
            serverChecksum = checksum;
        } else {
            clientChecksum = checksum;
        }
    }

    private boolean reached(String name) {
        for (Step step : steps) {
            if (step.name.equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** Whether any of these messages was seen. Only those of the join count. */
    public boolean reached(MessageType... types) {
        for (MessageType type : types) {
            if (reached(type.toString())) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable String kept(@Nullable String text) {
        return kept(text, MAX_TEXT);
    }

    private static @Nullable String kept(@Nullable String text, int length) {
        return text == null || text.isEmpty() ? null : text.substring(0, Math.min(text.length(), length));
    }

    /** One word or two for how the join went. The tables' reference lists them. */
    public String outcome() {
        return result().toString();
    }

    public Outcome result() {
        Outcome rejection = rejection();
        if (upgradePending || lastHandshake == HandshakeType.VERSION_UPGRADE) {
            return Outcome.WRONG_VERSION;
        } else if (rejection != null) {
            return rejection;
        } else if (reached(MessageType.JOIN, MessageType.JOIN_NO_PAWN)
                || (replicates && reached(MessageType.CHALLENGE, MessageType.LOGIN, MessageType.WELCOME))) {
            return Outcome.JOINED;
        } else if (ticketRejected && !replicates) {
            return Outcome.REFUSED;
        } else if (reached(MessageType.BEACON_WELCOME, MessageType.BEACON_JOIN)) {
            return Outcome.BEACON;
        } else if (replicates) {
            return Outcome.NOT_CAPTURED;
        } else if (reached(STEAM_REQUEST)
                || reached(MessageType.HELLO, MessageType.CHALLENGE, MessageType.LOGIN, MessageType.WELCOME)) {
            return Outcome.LOGGING_IN;
        } else if (lastHandshake == null) {
            return Outcome.NOT_CAPTURED;
        }
        return lastHandshake == HandshakeType.ACK
                ? Outcome.CONNECTED
                : lastHandshake == HandshakeType.INITIAL ? Outcome.UNANSWERED : Outcome.IN_HANDSHAKE;
    }

    /** How the server turned the player away, if it did. Failure also tells of a shutdown, an overflow or a kick. */
    private @Nullable Outcome rejection() {
        if (farewell.sender() != Direction.SERVER_TO_CLIENT || replicates) {
            return null;
        }
        CloseResults results = farewell.results();
        if (results.has("PreLoginFailure")) {
            return Outcome.REFUSED;
        } else if (results.has("JoinFailure")) {
            return Outcome.JOIN_FAILED;
        } else if (!reached(MessageType.FAILURE) || results.isClean() || results.isTimeout()) {
            return null;
        } else if (reached(MessageType.WELCOME, MessageType.JOIN, MessageType.JOIN_NO_PAWN)) {
            return results.isEmpty() && !usesIris() ? Outcome.JOIN_FAILED : null;
        }
        return Outcome.REFUSED;
    }

    /** Whether the server's Upgrade objects to nothing but the features, which a client can take on. */
    @Internal
    public boolean onlyFeaturesDiffer() {
        return featuresDiffer && clientChecksum != null && clientChecksum.equals(serverChecksum);
    }

    public List<Step> steps() {
        return List.copyOf(steps);
    }

    /** The {@code Name} option of the login URL. */
    public @Nullable String player() {
        return player;
    }

    public @Nullable String playerId() {
        return playerId;
    }

    /** The token in the client's Hello, by which both ends find their key. */
    public @Nullable String encryptionToken() {
        return encryptionToken;
    }

    public @Nullable String map() {
        return map;
    }

    public @Nullable String gameMode() {
        return gameMode;
    }

    public @Nullable String beaconType() {
        return beaconType;
    }

    /** The text of the server's Failure message, or else that SteamAuth turned the player away. */
    public @Nullable String failure() {
        return failure == null && ticketRejected ? "SteamAuth did not accept the ticket" : failure;
    }

    Farewell farewell() {
        return farewell;
    }

    /** The end that first sent CloseReason or Failure. */
    @Internal
    public @Nullable Direction endedBy() {
        return farewell.sender();
    }

    /** The reasons that this end named. */
    @Internal
    public CloseResults closeResults() {
        return farewell.results();
    }

    public @Nullable Long clientChecksum() {
        return clientChecksum;
    }

    public @Nullable Long serverChecksum() {
        return serverChecksum;
    }

    public boolean usesIris() {
        return irisBunches || (features & 1) != 0;
    }
}
