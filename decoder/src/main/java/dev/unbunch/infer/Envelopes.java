package dev.unbunch.infer;

import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.packet.PacketSequence;
import dev.unbunch.packet.Prefix;
import dev.unbunch.profile.HandshakeFormat;
import dev.unbunch.profile.Layer;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.Arrays;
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

    /** The most bytes at either end of a datagram that are looked past. */
    static final int MAX_WRAPPER = 32;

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

    /** Where one sender's packet number stands, and how many bytes follow its packets. */
    record Placement(int sequence, int tail) {}

    /**
     * Finds 14 bits that count up from packet to packet, or that start where the cookie says. A wrapper may hold a
     * counter of its own, so the few best places are returned.
     *
     * @param first the sender's first packet number, or -1
     */
    static List<Placement> findPlacements(List<Datagram> sent, int first) {
        int[] scores = new int[MAX_SEQUENCE_PLACE + 1];
        Arrays.setAll(scores, place -> scoreSequence(sent, place, first));
        List<Placement> placements = new ArrayList<>();
        for (int found = 0; found < 3; found++) {
            int best = 0;
            for (int place = 1; place < scores.length; place++) {
                best = scores[place] > scores[best] ? place : best;
            }
            if (scores[best] <= Math.max(2, Math.min(sent.size() / 2, 12))) {
                break;
            }
            // Encrypted or compressed packets have one terminator only, so just those in sequence are asked.
            for (int tail : tails(inSequence(sent, best), 2)) {
                placements.add(new Placement(best, tail));
            }
            Arrays.fill(scores, Math.max(0, best - 3), Math.min(scores.length, best + 4), 0);
        }
        return placements;
    }

    private static int scoreSequence(List<Datagram> sent, int place, int first) {
        int score = sent.isEmpty() || first <= 0 || field(sent.get(0), place) != first ? 0 : 8;
        for (int i = 1; i < sent.size(); i++) {
            // One bit too early, the same field counts in twos. Steps of one are what marks the right place.
            int step = step(sent.get(i - 1), sent.get(i), place);
            int ackStep = step(sent.get(i - 1), sent.get(i), place - PacketSequence.WIDTH);
            boolean likeHeader = ackStep >= 0
                    && ackStep <= 64
                    && (field(sent.get(i), place - PacketHeader.SEQUENCE_OFFSET) & 14) == 0;
            score += step < 1 || step > 8 ? 0 : (step == 1 ? 3 : 1) + (likeHeader ? 2 : 0);
        }
        return score;
    }

    private static List<Datagram> inSequence(List<Datagram> sent, int place) {
        List<Datagram> run = new ArrayList<>();
        for (int i = 1; i < sent.size(); i++) {
            int step = step(sent.get(i - 1), sent.get(i), place);
            if (step >= 1 && step <= 8) {
                run.add(sent.get(i));
            }
        }
        return run.isEmpty() ? sent.subList(0, 1) : run;
    }

    /** How far the 14 bits at that place advance from one datagram to the next, or -1 if either lacks them. */
    private static int step(Datagram earlier, Datagram later, int place) {
        int from = field(earlier, place);
        int to = field(later, place);
        return from < 0 || to < 0 ? -1 : PacketSequence.difference(to, from);
    }

    private static int field(Datagram datagram, int place) {
        boolean present =
                place >= 0 && place + PacketSequence.WIDTH <= datagram.payload().length();
        return present ? (int) datagram.payload().peek(place, PacketSequence.WIDTH) : -1;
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
    static List<Integer> tails(List<Datagram> sent, int most) {
        List<Integer> tails = new ArrayList<>();
        for (int tail = 0; tail <= MAX_WRAPPER && tails.size() < most; tail++) {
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
