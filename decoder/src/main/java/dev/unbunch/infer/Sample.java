package dev.unbunch.infer;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Wrapper;
import java.util.ArrayList;
import java.util.List;

/** The first datagrams of a flow, in both directions. */
record Sample(List<Datagram> datagrams) {
    /** The sender of the first datagram, then its peer. */
    List<Endpoint> ends() {
        return List.of(datagrams.get(0).source(), datagrams.get(0).destination());
    }

    Endpoint peerOf(Endpoint end) {
        return ends().get(end.equals(ends().get(0)) ? 1 : 0);
    }

    List<Datagram> from(Endpoint sender) {
        List<Datagram> sent = new ArrayList<>();
        for (Datagram datagram : datagrams) {
            if (datagram.source().equals(sender)) {
                sent.add(datagram);
            }
        }
        return sent;
    }

    static boolean hasBothTerminators(Bits payload, int tailBytes) {
        int outer = payload.terminator(tailBytes);
        return outer > 0 && payload.get(outer - 1);
    }

    /**
     * Explains the bits in front of the prefix, whose number may differ by direction, as a magic or as a wrapper.
     */
    Profile.Builder explainLead(Profile.Builder profile, Endpoint server, int clientBits, int serverBits) {
        boolean allMagic = clientBits == serverBits && clientBits <= 32 && isSteady(clientBits);
        Datagram first = datagrams.get(0);
        int firstBits = first.source().equals(server) ? serverBits : clientBits;
        int magicBits = allMagic ? firstBits : firstBits % 8;
        boolean visible = first.payload().length() >= firstBits;
        return profile.magic(
                        visible
                                ? first.payload().slice(firstBits - magicBits, magicBits)
                                : Bits.ofBinary("0".repeat(magicBits)))
                .wrapper(Direction.CLIENT_TO_SERVER, new Wrapper(allMagic ? 0 : clientBits / 8, 0))
                .wrapper(Direction.SERVER_TO_CLIENT, new Wrapper(allMagic ? 0 : serverBits / 8, 0));
    }

    /** Whether every datagram starts with the same {@code width} bits. */
    boolean isSteady(int width) {
        Bits first = datagrams.get(0).payload();
        for (Datagram datagram : datagrams) {
            if (datagram.payload().length() < width || datagram.payload().peek(0, width) != first.peek(0, width)) {
                return false;
            }
        }
        return true;
    }
}
