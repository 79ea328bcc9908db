package dev.unbunch.diagnose;

import dev.unbunch.obstacle.Compression;
import dev.unbunch.obstacle.Obstacle;
import dev.unbunch.text.Units;
import org.jspecify.annotations.Nullable;

/** What each obstacle is called, and how to get past it. The settings are from the engine's source, and the text says so. */
public final class ObstacleText {
    public static final String GUIDE = "docs/guides/readable-capture.md";

    private static final String NO_ENCRYPTION =
            "set net.AllowEncryption=0 under [ConsoleVariables] in DefaultEngine.ini on both ends";
    private static final String IP_DRIVER =
            "-NetDriverOverrides=/Script/OnlineSubsystemUtils.IpNetDriver (not in shipping builds)";

    private ObstacleText() {}

    /** It says no more than the bytes show. {@code compression} is null for any other obstacle. */
    public static String name(Obstacle obstacle, boolean certain, @Nullable Compression compression) {
        String name = switch (obstacle) {
            case UNKNOWN -> "encryption or compression of a kind that the bytes do not settle, or a changed format";
            case AES -> "encryption, laid out as AES in either ECB or GCM mode";
            case AES_ECB -> "encryption, laid out as AES-ECB";
            case AES_GCM_BIT -> "encryption, laid out as AES-GCM with a flag bit";
            case AES_GCM_BYTE -> "encryption, laid out as AES-GCM with a flag byte";
            case DTLS -> "the engine's DTLS encryption";
            case OODLE -> "Oodle Network compression";
            case STEAM_SOCKETS -> "Steam sockets, which Steam encrypts";
            case STEAM_RELAY -> "Steam's relay network, whose pings were seen and whose traffic Steam encrypts";
            case EOS -> "EOS P2P, or another WebRTC data channel";
            case WEBSOCKET -> "the engine's WebSocket net driver, over TCP";
        };
        return (obstacle == Obstacle.UNKNOWN || certain ? "" : "possibly ")
                + name
                + (compression == null
                        ? ""
                        : ", which saves " + Units.fixed(100 * compression.saving(), 1) + "% on "
                                + Units.count(compression.packets(), "packet") + " ("
                                + Units.bytes((double) compression.originalBytes()) + " to "
                                + Units.bytes((double) compression.compressedBytes()) + ")");
    }

    /** A clause with no full stop. */
    public static String remedy(Obstacle obstacle) {
        String remedy = switch (obstacle) {
            case UNKNOWN ->
                "if it is AES, give its keys with --keys; or else " + NO_ENCRYPTION
                        + ", and bEnableOodle=false under [OodleNetworkHandlerComponent]";
            case AES, AES_ECB, AES_GCM_BIT, AES_GCM_BYTE -> "give its keys with --keys, or " + NO_ENCRYPTION;
            case DTLS -> NO_ENCRYPTION;
            case OODLE ->
                "set bEnableOodle=false under [OodleNetworkHandlerComponent] in DefaultEngine.ini on both ends";
            case STEAM_SOCKETS, STEAM_RELAY ->
                "start both ends with -nosteam, or with " + IP_DRIVER + ", and join by IP address";
            case EOS -> "add ?bUseIPSockets to the server's URL, and join by IP address";
            case WEBSOCKET -> "start both ends with " + IP_DRIVER + ", and join over UDP";
        };
        return remedy + " (from the engine's source, untried on an engine; see " + GUIDE + ")";
    }

    /** The remedy as a finding's advice. */
    static String advice(Obstacle obstacle) {
        String remedy = remedy(obstacle);
        return Character.toUpperCase(remedy.charAt(0)) + remedy.substring(1) + ".";
    }
}
