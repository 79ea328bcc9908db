package dev.unbunch.control;

import static dev.unbunch.control.Parameter.Kind.BEACON_ID;
import static dev.unbunch.control.Parameter.Kind.BEACON_VARIANT;
import static dev.unbunch.control.Parameter.Kind.BYTE_ARRAY;
import static dev.unbunch.control.Parameter.Kind.FEATURES;
import static dev.unbunch.control.Parameter.Kind.GUID_128;
import static dev.unbunch.control.Parameter.Kind.HANDLE_LIST;
import static dev.unbunch.control.Parameter.Kind.I32;
import static dev.unbunch.control.Parameter.Kind.LATE_STRING;
import static dev.unbunch.control.Parameter.Kind.NET_GUID;
import static dev.unbunch.control.Parameter.Kind.STRING;
import static dev.unbunch.control.Parameter.Kind.U32;
import static dev.unbunch.control.Parameter.Kind.U64;
import static dev.unbunch.control.Parameter.Kind.U64_ARRAY;
import static dev.unbunch.control.Parameter.Kind.U8;
import static dev.unbunch.control.Parameter.Kind.UNIQUE_ID;

import dev.unbunch.net.Direction;
import java.util.List;

/** Every control message of the stock engine: its id, who sends it, and its parameters. */
public enum MessageType {
    HELLO(
            0,
            "Hello",
            From.CLIENT,
            p("little_endian", U8),
            p("checksum", U32),
            p("encryption_token", LATE_STRING),
            p("features", FEATURES)),
    WELCOME(1, "Welcome", From.SERVER, p("map", STRING), p("game_mode", STRING), p("redirect_url", LATE_STRING)),
    UPGRADE(2, "Upgrade", From.SERVER, p("checksum", U32), p("features", FEATURES)),
    CHALLENGE(3, "Challenge", From.SERVER, p("challenge", STRING)),
    NETSPEED(4, "Netspeed", From.CLIENT, p("rate", I32)),
    LOGIN(
            5,
            "Login",
            From.CLIENT,
            p("response", STRING),
            p("url", STRING),
            p("unique_id", UNIQUE_ID),
            p("platform", LATE_STRING)),
    FAILURE(6, "Failure", From.EITHER, p("reason", STRING)),
    JOIN(9, "Join", From.CLIENT),
    JOIN_SPLIT(10, "JoinSplit", From.CLIENT, p("url", STRING), p("unique_id", UNIQUE_ID)),
    SKIP(12, "Skip", From.CLIENT, p("package", GUID_128)),
    ABORT(13, "Abort", From.CLIENT, p("package", GUID_128)),
    PC_SWAP(15, "PCSwap", From.CLIENT, p("child_index", I32)),
    ACTOR_CHANNEL_FAILURE(16, "ActorChannelFailure", From.CLIENT, p("channel", I32)),
    DEBUG_TEXT(17, "DebugText", From.EITHER, p("text", STRING)),
    NET_GUID_ASSIGN(18, "NetGUIDAssign", From.SERVER, p("guid", NET_GUID), p("path", STRING)),
    SECURITY_VIOLATION(19, "SecurityViolation", From.SERVER, p("reason", STRING)),
    GAME_SPECIFIC(20, "GameSpecific", From.EITHER, p("type", U8), p("text", STRING)),
    ENCRYPTION_ACK(21, "EncryptionAck", From.SERVER),
    DESTRUCTION_INFO(22, "DestructionInfo", From.SERVER, p("close_reason", U8), p("guid", NET_GUID)),
    CLOSE_REASON(23, "CloseReason", From.EITHER, p("reason", STRING)),
    NET_PING(24, "NetPing", From.EITHER, p("type", U8), p("text", STRING)),
    BEACON_WELCOME(25, "BeaconWelcome", From.SERVER),
    BEACON_JOIN(26, "BeaconJoin", From.CLIENT, p("beacon_type", STRING), p("unique_id", UNIQUE_ID)),
    BEACON_ASSIGN_GUID(27, "BeaconAssignGUID", From.SERVER, p("guid", BEACON_ID), p("net_guid", BEACON_VARIANT)),
    BEACON_NET_GUID_ACK(28, "BeaconNetGUIDAck", From.CLIENT, p("beacon_type", STRING)),
    IRIS_PROTOCOL_MISMATCH(29, "IrisProtocolMismatch", From.CLIENT, p("handle", U64)),
    IRIS_HANDLE_ERROR(
            30, "IrisNetRefHandleError", From.EITHER, p("error", U32), p("handle", U64), p("handles", HANDLE_LIST)),
    JOIN_NO_PAWN(31, "JoinNoPawn", From.CLIENT),
    JOIN_NO_PAWN_SPLIT(32, "JoinNoPawnSplit", From.CLIENT, p("url", STRING), p("unique_id", UNIQUE_ID)),
    CLOSE_CHILD_CONNECTION(34, "CloseChildConnection", From.EITHER, p("player_index", I32)),
    IRIS_HANDLE_ERROR_WITH_MESSAGE(
            35,
            "IrisNetRefHandleErrorWithDiagnosticMessage",
            From.EITHER,
            p("error", U32),
            p("handle", U64),
            p("handles", HANDLE_LIST),
            p("text", STRING)),
    IRIS_PROTOCOL_MISMATCH_WITH_STATE(
            36, "IrisProtocolMismatchWithCDOState", From.CLIENT, p("handle", U64), p("state", BYTE_ARRAY)),
    /** An id that the stock engine does not assign. */
    UNKNOWN(-1, "Unknown", From.EITHER),
    IRIS_HANDLE_ERROR_WITH_ARRAY(
            33,
            "IrisNetRefHandleErrorWithArray",
            From.EITHER,
            p("error", U32),
            p("handle", U64),
            p("handles", U64_ARRAY));

    private enum From {
        CLIENT,
        SERVER,
        EITHER
    }

    private final int id;
    private final String label;
    private final From sender;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable, and so are its records.
    private final List<Parameter> parameters;

    MessageType(int id, String label, From sender, Parameter... parameters) {
        this.id = id;
        this.label = label;
        this.sender = sender;
        this.parameters = List.of(parameters);
    }

    private static Parameter p(String name, Parameter.Kind kind) {
        return new Parameter(name, kind);
    }

    public static MessageType of(int id) {
        for (MessageType type : values()) {
            if (type.id == id) {
                return type;
            }
        }
        return UNKNOWN;
    }

    public int id() {
        return id;
    }

    public List<Parameter> parameters() {
        return parameters;
    }

    /** Whether the stock engine sends it in that direction. */
    public boolean travels(Direction direction) {
        return sender != (direction.fromServer() ? From.CLIENT : From.SERVER);
    }

    /** The engine's name for it, without {@code NMT_}. */
    @Override
    public String toString() {
        return label;
    }
}
