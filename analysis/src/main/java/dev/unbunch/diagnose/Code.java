package dev.unbunch.diagnose;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.unbunch.api.Internal;
import dev.unbunch.capture.CaptureTool;
import dev.unbunch.source.CaptureAdvice;
import java.util.Locale;
import java.util.function.Function;

/** The kinds of finding. Their names are stable, and each has its advice. */
public enum Code {
    JOIN_FAILED(
            "Look at the step that did not happen. With no handshake, check the address and the firewall. After Login, read the server's log. After Welcome, check the client's map loading. After Join, check the game mode's Login and spawning."),
    VERSION_MISMATCH(
            "Run the same build on both ends. The checksum covers the project's name and version and the engine's changelist."),
    LOGIN_REFUSED("The text comes from the game's PreLogin. Check the player's ticket, bans and free slots."),
    PACKAGE_MISMATCH("Cook the client and the server from the same content, and check that the client has the asset."),
    DISCONNECT("Search the closing side's log for the reason at that time."),
    TIMEOUT("Check whether the silent side crashed or hung, or lost its route."),
    RELIABLE_BACKLOG(
            "Send fewer reliable RPCs at once on this actor: spread them over ticks, or replicate a property. If the acks had stopped, check whether the receiver hung or lost its connection."),
    LARGE_BUNCH("Split the data over several RPCs. The engine silently refuses to send a bunch above the limit."),
    BROKEN_PARTIAL(
            "Losing one fragment loses the whole bunch. Keep unreliable data under a packet, or make it reliable."),
    SATURATION(
            "Run 'unbunch advise', or 'top classes' in the shell, and make the largest classes update less often or send less. Or raise MaxClientRate and the client's net speed."),
    STARVED_ACTOR("Raise this class's NetPriority, or send less, so that the connection is not saturated."),
    PACKET_LOSS("Check the network between the client and the server, and the size of the receiver's socket buffer."),
    CAPTURE_DROP(CaptureAdvice::fewerDrops),
    REORDERING(
            "The engine discards a packet that comes late. Check whether packets take several routes, or whether PktLagVariance or PktOrder is set."),
    SERVER_HITCH(
            "Profile the server at that time: garbage collection, blocking loads and saving are the usual causes."),
    CLIENT_STALL("The server kept running, so look at this client's frame time and its network."),
    LATENCY(
            "Check the route and the region. The round trip includes the time that each end waits for its next tick, so check the tick rates too."),
    CHANNEL_CHURN(
            "Each time its channel reopens, the whole actor is sent again. Raise its NetCullDistanceSquared, or keep it awake while it changes."),
    RESENT_ARRAY("Send only what changed: use a fast array, or replicate the elements."),
    HANDOFF("Connect to the next server before leaving the old one, and detect a silent server sooner."),
    SLOW_JOIN(
            "Profile the slow step. Up to the handshake it is the network; before Welcome, PreLogin; before Join, the client's map loading; before the first actor, PostLogin."),
    CLOCK_STEP("The game is not at fault. Let the capturing machine set its clock before the capture starts."),
    SECOND_TAP(CaptureAdvice::oneTap),
    SILENCE("Look for what stops both ends at once: a breakpoint, a suspended machine, or one process that runs both."),
    RUBBER_BANDING(
            "If the network is not the cause, look at that location for movement that only one end knows of: a speed or a force that is not in the saved move, or collision that differs. p.NetShowCorrections 1 draws each correction."),
    UNANSWERED_MOVES(
            "At 96 unanswered moves the client drops its saved moves. If packets still flow, check that the server still runs this pawn's moves, and that the connection is not saturated."),
    OPAQUE("Give the keys with --keys, or turn encryption and compression off; see " + ObstacleText.GUIDE + "."),
    DECODE_FAILURE(
            "If you gave --engine or --profile, leave it out. Otherwise the game may have changed the format: 'unbunch show' marks the bit at which a packet fails, and docs/profiles.md lists what a profile can say."),
    NOTHING_READ(
            "Capture the game's UDP port on the interface that carries it, and start before the player joins. Give --profile for an excerpt of a few packets, or --keys if the game encrypts; see "
                    + ObstacleText.GUIDE + ".");

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final Function<CaptureAdvice, String> advice;

    Code(String advice) {
        this.advice = tool -> advice;
    }

    /** A fault of the capture, whose remedy depends on the program that took it. */
    Code(Function<CaptureAdvice, String> remedy) {
        advice = remedy.andThen(clause ->
                "The network is not at fault. " + Character.toUpperCase(clause.charAt(0)) + clause.substring(1) + ".");
    }

    /** Whether it tells of traffic that could not be read, and not of a fault in what was. */
    @Internal
    public boolean isAboutReading() {
        return this == OPAQUE || this == DECODE_FAILURE || this == NOTHING_READ;
    }

    public String advice() {
        return advice(CaptureTool.OTHER);
    }

    String advice(CaptureTool tool) {
        return advice.apply(new CaptureAdvice(tool));
    }

    /** As in JSON and the tables, such as {@code packet-loss}. */
    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
