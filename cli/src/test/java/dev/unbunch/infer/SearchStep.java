package dev.unbunch.infer;

import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import java.util.List;

/**
 * One step of the search for a profile: everything that reads the packets, with one candidate where the search tries
 * thousands. The fuzzer picks the candidate.
 */
public final class SearchStep {
    /** A byte each picks the envelope, the version and the server, and a game's changes to the header. */
    public static final int CHOICE_BYTES = 3;

    private static final int[] VERSIONS = {36, 17, 10, 44, 5, 7, 6, 2};
    private static final int[] MAX_PACKETS = {1024, 512, 2048, 1028};
    private static final int LOCATE = 0x80;

    private SearchStep() {}

    /** Returns how many packets the candidate explains. */
    public static int run(byte[] choice, List<Datagram> datagrams) {
        if (datagrams.isEmpty()) {
            return 0;
        }
        Sample sample = new Sample(datagrams);
        HandshakeSearch.Found handshake = HandshakeSearch.find(sample);
        Endpoint server = handshake != null ? handshake.server() : sample.ends().get(choice[1] >> 3 & 1);
        Profile prefix = handshake != null
                ? handshake.profile()
                : Profile.stock(36).toBuilder()
                        .handshake(pick(Envelopes.PREFIXES, choice[1] >> 4 & 3))
                        .build();
        int version = VERSIONS[choice[1] & 7];
        List<Profile> envelopes = (choice[0] & LOCATE) == 0
                ? Envelopes.behind(prefix)
                : locate(sample, server, prefix, Gate.ACK_HISTORY.isIn(version) ? PacketHeader.SEQUENCE_OFFSET : 0);
        if (envelopes.isEmpty() || (prefix.handshake().hasIds() && !Gate.JITTER_INFO.isIn(version))) {
            CiphertextSignature.find(sample);
            return 0;
        }
        Profile profile = pick(envelopes, choice[0] & (LOCATE - 1)).toBuilder()
                .networkVersion(version)
                .extraHeaderBits(Gate.ACK_HISTORY.isIn(version) ? (choice[2] & 15) * Byte.SIZE : 0)
                .maxPacket(MAX_PACKETS[choice[2] >> 4 & 3])
                .channelSequenceBits(Profile.STOCK_SEQUENCE_BITS + (choice[2] >> 6 & 3))
                .build();
        Trial trial = new Trial(sample, profile, server);
        if (!trial.isConfirmed(handshake == null ? null : handshake.cookie())) {
            CiphertextSignature.find(sample);
        } else if (handshake == null) {
            Roles.guess(sample, trial, Roles.reverse(sample, trial));
        }
        return trial.decoded + trial.handshakes;
    }

    /** The stock choice that explains most of these datagrams. */
    public static byte[] bestChoice(List<Datagram> datagrams) {
        byte[] best = new byte[CHOICE_BYTES];
        int most = 0;
        for (int envelope : new int[] {0, 1, LOCATE}) {
            for (int version = 0; version < 48; version++) {
                byte[] choice = {(byte) envelope, (byte) version, 0};
                int explained = run(choice, datagrams);
                best = explained > most ? choice : best;
                most = Math.max(most, explained);
            }
        }
        return best;
    }

    private static List<Profile> locate(Sample sample, Endpoint server, Profile prefix, int sequenceOffset) {
        List<Envelopes.Placement> up = Envelopes.findPlacements(sample.from(sample.peerOf(server)), -1);
        List<Envelopes.Placement> down = Envelopes.findPlacements(sample.from(server), -1);
        return up.isEmpty() || down.isEmpty()
                ? List.of()
                : Envelopes.before(
                        sample,
                        server,
                        prefix,
                        up.get(0).sequence() - sequenceOffset,
                        down.get(0).sequence() - sequenceOffset);
    }

    private static <T> T pick(List<T> options, int number) {
        return options.get(number % options.size());
    }
}
