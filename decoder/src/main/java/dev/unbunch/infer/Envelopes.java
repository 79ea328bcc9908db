package dev.unbunch.infer;

import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.PacketSequence;
import dev.unbunch.packet.Prefix;
import dev.unbunch.profile.HandshakeFormat;
import dev.unbunch.profile.Layer;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.List;

/** Proposes what may stand around the packet header: wrapper, magic, ids and layer flags. */
final class Envelopes {
    private static final List<List<Layer>> LAYERS = List.of(
            List.of(),
            List.of(Layer.FLAG_BIT),
            List.of(Layer.FLAG_BIT, Layer.FLAG_BIT),
            List.of(Layer.FLAG_BYTE),
            List.of(Layer.FLAG_BYTE, Layer.FLAG_BIT),
            List.of(Layer.FLAG_BIT, Layer.FLAG_BIT, Layer.FLAG_BIT));

    /** The prefixes that exist: with ids, without, and none at all. */
    static final List<HandshakeFormat> PREFIXES =
            List.of(HandshakeFormat.V4, HandshakeFormat.V0_DOUBLE, HandshakeFormat.NONE);

    private static final int MAX_TAIL = 32;
    private static final int MAX_SEQUENCE_PLACE = HandshakeSearch.MAX_LEAD + 32;

    private Envelopes() {}

    /** A known prefix, followed by each set of layers. */
    static List<Profile> behind(Profile prefix) {
        List<Profile> envelopes = new ArrayList<>();
        for (List<Layer> layers : prefix.handshake() == HandshakeFormat.NONE ? LAYERS.subList(0, 1) : LAYERS) {
            envelopes.add(prefix.toBuilder().layers(layers).build());
        }
        return envelopes;
    }

    /**
     * Finds the 14 bits that count up from packet to packet, or that start where the cookie says.
     *
     * @param first the sender's first packet number, or -1
     * @return their place, or -1
     */
    static int findSequence(List<Datagram> sent, int first) {
        int bestPlace = -1;
        int bestScore = Math.max(2, Math.min(sent.size() / 2, 12));
        for (int place = 0; place <= MAX_SEQUENCE_PLACE; place++) {
            int score = 0;
            int previous = first < 0 ? -1 : PacketSequence.wrap(first - 1L);
            for (Datagram datagram : sent) {
                if (datagram.payload().length() < place + PacketSequence.WIDTH) {
                    continue;
                }
                int sequence = (int) datagram.payload().peek(place, PacketSequence.WIDTH);
                // One bit too early, the same field counts in twos. Steps of one are what marks the right place.
                int step = previous < 0 ? 0 : PacketSequence.difference(sequence, previous);
                score += (step == 1 ? 3 : step > 1 && step <= 8 ? 1 : 0) + (sequence == first && first > 0 ? 3 : 0);
                previous = sequence;
            }
            if (score > bestScore) {
                bestPlace = place;
                bestScore = score;
            }
        }
        return bestPlace;
    }

    /** The likeliest ways to fill the bits in front of a header that starts at the given places. */
    static List<Profile> before(Sample sample, Endpoint server, Profile prefix, int clientPlace, int serverPlace) {
        HandshakeFormat format = prefix.handshake();
        List<Profile> plain = new ArrayList<>();
        List<Profile> nibbles = new ArrayList<>();
        List<Profile> odd = new ArrayList<>();
        for (Profile layered : behind(prefix)) {
            int used = format == HandshakeFormat.NONE ? 0 : 1 + (format.hasIds() ? Prefix.ID_BITS : 0);
            for (Layer layer : layered.layers()) {
                used += layer.width();
            }
            int clientLead = clientPlace - used;
            int serverLead = serverPlace - used;
            if (clientLead >= 0 && serverLead >= 0 && (clientLead - serverLead) % 8 == 0) {
                Profile envelope = sample.explainLead(layered.toBuilder(), server, clientLead, serverLead)
                        .build();
                (clientLead == 0 ? plain : clientLead % 4 == 0 ? nibbles : odd).add(envelope);
            }
        }
        plain.addAll(nibbles);
        plain.addAll(odd);
        return plain.subList(0, Math.min(plain.size(), 3));
    }

    /** The numbers of trailing bytes in front of which nearly all of a sender's packets have both terminators. */
    static List<Integer> tails(List<Datagram> sent) {
        List<Integer> tails = new ArrayList<>();
        for (int tail = 0; tail <= MAX_TAIL && tails.size() < 2; tail++) {
            int balance = 0;
            for (Datagram datagram : sent) {
                balance += datagram.isCut() ? 0 : Sample.hasBothTerminators(datagram.payload(), tail) ? 1 : -7;
            }
            if (balance >= 0) {
                tails.add(tail);
            }
        }
        return tails;
    }
}
