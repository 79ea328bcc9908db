package dev.unbunch.control;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names in a CloseReason message: those of the engine's {@code ENetCloseResult}, and any that a game adds. */
public record CloseResults(List<String> names) {
    public static final CloseResults NONE = new CloseResults(List.of());

    /** Travel is no name of the engine's: the practice server hands its players off with it. */
    private static final Set<String> CLEAN = Set.of(
            "Unknown", "Success", "HostClosedConnection", "Disconnect", "Cleanup", "ControlChannelClose", "Travel");

    private static final Set<String> TIMEOUTS = Set.of("ConnectionLost", "ConnectionTimeout");
    private static final Set<String> OVERFLOWS = Set.of("ReliableBufferOverflow", "RPCReliableBufferOverflow");
    private static final Set<String> ANSWERS = Set.of("ControlChannelClose", "Cleanup", "FailureReceived");

    /** Words by which the engine's hundred or so names for a broken packet, bunch or object begin. */
    private static final Pattern FAULT_FAMILIES = Pattern.compile(
            "(NetDriver|ControlChannel|ContentBlock|FieldHeader|FieldPayload|ObjectReplicator|ReplicationChannel|"
                    + "Bunch|Partial|ReadHeader|PacketHandler|AckSequence|BeaconControl|BeaconUnable|BeaconSpawn|"
                    + "Iris|AES|Oodle|LogLimit|NetGuid|NetChecksum)[A-Z]\\w*");

    /** Its faults that belong to no such family. */
    private static final Set<String> FAULTS = Set.of(
            "FailureReceived",
            "OutdatedClient",
            "OutdatedServer",
            "PendingConnectionFailure",
            "SecurityViolation",
            "ZeroLastByte",
            "ZeroSize",
            "UnknownChannelType",
            "PrematureSend",
            "CorruptData",
            "SocketSendFailure",
            "BadChildConnectionIndex",
            "MaxReliableExceeded",
            "ReceivedNetGUIDBunchFail",
            "UnregisteredMustBeMappedGUID",
            "ClientHasMustBeMappedGUIDs",
            "ClientSentDestructionInfo",
            "EncryptionFailure",
            "EncryptionTokenMissing",
            "MissingLevelPackage",
            "PreLoginFailure",
            "JoinFailure",
            "JoinSplitFailure",
            "RPCDoS",
            "FaultDisconnect",
            "NotRecoverable",
            "Upgrade");

    /** Extended only wraps the name after it, and is left out. */
    public static CloseResults parse(String reason) {
        return new CloseResults(Stream.of(reason.split(",", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty() && !name.equals("Extended"))
                .toList());
    }

    /** What the text of a Failure stands for. UE4 sends no CloseReason, so this is all that it tells. */
    public static CloseResults ofFailure(String text) {
        return switch (text.strip()) {
            case "Host closed the connection.", "Host closed the connection" -> parse("HostClosedConnection");
            case "Outgoing reliable buffer overflow" -> parse("ReliableBufferOverflow");
            default -> NONE;
        };
    }

    public boolean isEmpty() {
        return names.isEmpty();
    }

    public boolean has(String name) {
        return names.contains(name);
    }

    public boolean isClean() {
        return !isEmpty() && CLEAN.containsAll(names);
    }

    /** Whether any name is known as one of the engine's faults. What a game means by a name of its own is not known. */
    public boolean isFault() {
        return isTimeout()
                || isOverflow()
                || names.stream()
                        .filter(name -> !CLEAN.contains(name))
                        .anyMatch(name -> FAULTS.contains(name)
                                || FAULT_FAMILIES.matcher(name).matches());
    }

    public boolean isTimeout() {
        return names.stream().anyMatch(TIMEOUTS::contains);
    }

    public boolean isOverflow() {
        return names.stream().anyMatch(OVERFLOWS::contains);
    }

    /** Whether an end would also say this in answer to its peer's close. */
    public boolean mayAnswerPeer() {
        return ANSWERS.containsAll(names);
    }
}
