package dev.unbunch.infer;

import dev.unbunch.handshake.Cookie;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.HandshakeFormat;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Wrapper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tries layouts of the data packet against a sample, the usual ones first, and keeps the one that fits best. */
final class FramingSearch {
    /** One network version for each framing that has an ack history, and for each that has ack records. */
    private static final List<Integer> WITH_HISTORY = List.of(36, 17, 10, 44);

    private static final List<Integer> WITH_ACK_RECORDS = List.of(5, 7, 6, 2);

    private static final List<Integer> EXTRA_HEADER_BITS =
            List.of(0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 128, 1, 2, 3, 4);

    /** One value for each width of the length field. */
    private static final List<Integer> LENGTH_WIDTHS = List.of(1024, 512, 2048);

    private static final List<Integer> USUAL_MAX_PACKETS = List.of(1024, 1028, 512, 2048, 1200, 1280, 1400, 1472, 1500);

    /** 12 is what the known games use. */
    private static final List<Integer> SEQUENCE_WIDTHS = List.of(Profile.STOCK_SEQUENCE_BITS, 12, 11, 13, 14);

    private final Sample sample;
    private final HandshakeSearch.@Nullable Found handshake;
    private final List<Endpoint> servers;
    private final Map<List<Object>, List<Profile>> located = new HashMap<>();
    private final Map<Endpoint, List<Envelopes.Placement>> placed = new HashMap<>();
    private @Nullable Trial best;

    FramingSearch(Sample sample, HandshakeSearch.@Nullable Found handshake) {
        this.sample = sample;
        this.handshake = handshake;
        servers = handshake == null ? sample.ends() : List.of(handshake.server());
    }

    /** The best trial so far, if it proves enough. */
    @Nullable
    Trial result() {
        if (best == null) {
            return null;
        }
        return (handshake == null ? best.isConvincing() : best.isConfirmed(handshake.cookie())) ? best : null;
    }

    boolean isPerfect() {
        Trial result = result();
        // A wrong prefix also makes packets look encrypted, unless a handshake has fixed it.
        return result != null && result.failed == 0 && (handshake != null || (result.opaque == 0 && result.countsUp()));
    }

    /** Tries the layouts of unmodified engines. */
    void searchStock() {
        if (handshake == null && !isMostlyTerminated()) {
            return;
        }
        tryEnvelopes(Profile.STOCK_SEQUENCE_BITS);
        if (!isPerfect()) {
            refine();
        }
        // During a login or a join every packet may hold a reliable bunch, and then none decodes to refine.
        if (!isPerfect()) {
            tryEnvelopes(SEQUENCE_WIDTHS.get(1));
        }
    }

    private void tryEnvelopes(int sequenceBits) {
        for (Profile prefix : prefixes()) {
            for (Profile envelope : Envelopes.behind(
                    prefix.toBuilder().channelSequenceBits(sequenceBits).build())) {
                for (Endpoint server : servers) {
                    tryVersions(envelope, server, WITH_HISTORY);
                    tryVersions(envelope, server, WITH_ACK_RECORDS);
                }
                if (isPerfect()) {
                    return;
                }
            }
        }
    }

    private boolean isMostlyTerminated() {
        int balance = 0;
        for (Datagram datagram : sample.datagrams()) {
            balance += datagram.isCut() ? 0 : datagram.payload().terminator(0) >= 0 ? 1 : -3;
        }
        return balance > 0;
    }

    /**
     * Tries what modified engines do, around a sequence number found anywhere near the front.
     *
     * @return whether there was anything to try, which is the costly case
     */
    boolean searchModified() {
        for (int i = 2; handshake != null && i < SEQUENCE_WIDTHS.size() && !isPerfect(); i++) {
            tryEnvelopes(SEQUENCE_WIDTHS.get(i));
        }
        if (isPerfect()) {
            return true;
        }
        boolean tried = false;
        for (int extra : EXTRA_HEADER_BITS) {
            for (Endpoint server : servers) {
                List<Profile> envelopes = locate(server, PacketHeader.SEQUENCE_OFFSET);
                for (int maxPacket : LENGTH_WIDTHS) {
                    for (Profile envelope : envelopes) {
                        tried = true;
                        tryVersions(
                                envelope.toBuilder()
                                        .extraHeaderBits(extra)
                                        .maxPacket(maxPacket)
                                        .build(),
                                server,
                                WITH_HISTORY);
                    }
                    for (Profile envelope : extra == 0 ? locate(server, 0) : List.<Profile>of()) {
                        tried = true;
                        tryVersions(envelope.toBuilder().maxPacket(maxPacket).build(), server, WITH_ACK_RECORDS);
                    }
                }
            }
            if (!tried || isPerfect()) {
                return tried;
            }
        }
        refine();
        return true;
    }

    private List<Profile> locate(Endpoint server, int sequenceOffset) {
        return located.computeIfAbsent(
                List.of(server, sequenceOffset), unused -> findEnvelopes(server, sequenceOffset));
    }

    private List<Profile> findEnvelopes(Endpoint server, int sequenceOffset) {
        List<Envelopes.Placement> ofClient = placements(sample.peerOf(server), Direction.CLIENT_TO_SERVER);
        List<Envelopes.Placement> ofServer = placements(server, Direction.SERVER_TO_CLIENT);
        List<Profile> envelopes = new ArrayList<>();
        // An end that has said too little is taken to be like the other.
        for (Envelopes.Placement up : ofClient.isEmpty() ? ofServer : ofClient) {
            for (Envelopes.Placement down : ofClient.isEmpty() || ofServer.isEmpty() ? List.of(up) : ofServer) {
                for (Profile prefix : prefixes()) {
                    for (Profile envelope : Envelopes.before(
                            sample, server, prefix, up.sequence() - sequenceOffset, down.sequence() - sequenceOffset)) {
                        envelopes.add(withTail(
                                withTail(envelope, Direction.CLIENT_TO_SERVER, up.tail()),
                                Direction.SERVER_TO_CLIENT,
                                down.tail()));
                    }
                }
            }
        }
        return envelopes;
    }

    private List<Envelopes.Placement> placements(Endpoint sender, Direction direction) {
        Cookie cookie = handshake == null ? null : handshake.cookie();
        return placed.computeIfAbsent(
                sender,
                unused -> Envelopes.findPlacements(
                        dataFrom(sender), cookie == null ? -1 : cookie.firstSequence(direction)));
    }

    private static Profile withTail(Profile profile, Direction direction, int tail) {
        return profile.toBuilder()
                .wrapper(direction, new Wrapper(profile.wrapper(direction).headBytes(), tail))
                .build();
    }

    private List<Datagram> dataFrom(Endpoint sender) {
        List<Datagram> sent = sample.from(sender);
        HandshakeSearch.Found known = handshake;
        if (known != null) {
            sent.removeIf(datagram -> PacketCodec.read(datagram, datagram.direction(known.server()), known.profile())
                    .isHandshake());
        }
        return sent;
    }

    private List<Profile> prefixes() {
        return handshake != null
                ? List.of(handshake.profile())
                : Envelopes.PREFIXES.stream()
                        .map(format ->
                                Profile.stock(36).toBuilder().handshake(format).build())
                        .toList();
    }

    private void tryVersions(Profile envelope, Endpoint server, List<Integer> versions) {
        for (int version : versions) {
            // The ids came long after the jitter clock.
            if (envelope.handshake().hasIds() && !Gate.JITTER_INFO.isIn(version)) {
                continue;
            }
            Profile.Builder profile = envelope.toBuilder().networkVersion(version);
            if (handshake == null && envelope.handshake().version() == 0) {
                profile.handshake(HandshakeFormat.stock(Math.min(version, 17)));
            }
            consider(new Trial(sample, profile.build(), server));
        }
    }

    private void refine() {
        Trial start = best;
        if (start == null || start.decoded == 0 || start.failed == 0) {
            return;
        }
        for (Profile variant : variants(start.profile, result() != null)) {
            consider(new Trial(sample, variant, start.server));
            if (isPerfect()) {
                return;
            }
        }
    }

    /**
     * The profiles that differ from this one only in what rare bunches show: the width of the length field, the
     * third partial flag, the close reason, and the width of the channel sequence.
     */
    static List<Profile> variants(Profile profile, boolean everyMaxPacket) {
        List<Integer> maxPackets = new ArrayList<>(List.of(profile.maxPacket()));
        maxPackets.addAll(USUAL_MAX_PACKETS);

        List<Profile> variants = new ArrayList<>();
        for (int maxPacket : maxPackets) {
            addWithFlags(profile.toBuilder().maxPacket(maxPacket).build(), variants);
        }
        for (int bits : SEQUENCE_WIDTHS) {
            if (bits != profile.channelSequenceBits()) {
                addWithFlags(profile.toBuilder().channelSequenceBits(bits).build(), variants);
            }
        }
        for (int size = 256; everyMaxPacket && size < 2048; size += 4) {
            addWithFlags(profile.toBuilder().maxPacket(size).build(), variants);
        }
        return variants;
    }

    private static void addWithFlags(Profile variant, List<Profile> variants) {
        variants.add(variant);
        if (variant.has(Gate.JITTER_INFO)) {
            variants.add(variant.with(Gate.CUSTOM_EXPORTS, !variant.has(Gate.CUSTOM_EXPORTS)));
        } else if (variant.has(Gate.CHANNEL_NAMES) && !variant.has(Gate.ACK_HISTORY)) {
            variants.add(variant.with(Gate.CLOSE_REASON, !variant.has(Gate.CLOSE_REASON)));
        }
    }

    void consider(Trial trial) {
        if (trial.beats(best)) {
            best = trial;
        }
    }
}
