package dev.unbunch.infer;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.handshake.Cookie;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.handshake.HandshakeType;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Prefix;
import dev.unbunch.profile.HandshakeFormat;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Looks for handshake packets behind any magic or wrapper, and tells their format. */
final class HandshakeSearch {
    /**
     * A handshake that was found.
     *
     * @param profile has the right prefix; its version is only the likeliest for the format
     * @param convincing whether it proves on its own that the flow is Unreal
     */
    record Found(Profile profile, Endpoint server, @Nullable Cookie cookie, boolean convincing) {}

    /** A 32-byte wrapper, a 32-bit magic and the ids. */
    static final int MAX_LEAD = 32 * 8 + 32 + Prefix.ID_BITS;

    private static final int MAX_BYTES = 320;
    private static final int MAX_PLACES = 16;

    /** Among formats that fit equally, the earlier is taken. */
    private static final List<HandshakeFormat> FORMATS = List.of(
            HandshakeFormat.V4,
            HandshakeFormat.V3,
            HandshakeFormat.V3_FEATURES,
            HandshakeFormat.V2,
            HandshakeFormat.V2_FEATURES,
            HandshakeFormat.V1,
            HandshakeFormat.V0_DOUBLE,
            HandshakeFormat.V0_FLOAT,
            HandshakeFormat.V0_NO_RESTART);

    /** One sender's packets, read in one format with the handshake bit at one place. */
    private record Reading(int place, List<Handshake> packets, int stock) {
        static final int BEST_OF_A_PACKET = 5;
        static final Reading NOTHING = new Reading(-1, List.of(), 0);

        int score() {
            // Read one bit early, behind a set bit of the client's id, version 4 passes for version 8, and data packets
            // for more of the same. So a version that no release has yields to two packets of one that exists.
            if (packets.stream().anyMatch(packet -> packet.terms().version() > HandshakeFormat.V4.version())) {
                return Math.min(2, packets.size()) * (BEST_OF_A_PACKET - 1) + Math.min(2, stock) - 1;
            }
            // Any long run of zeros reads as an Initial of version 0, so more of those prove no more than one does.
            long zeros = packets.stream()
                    .filter(packet -> packet.type() == HandshakeType.INITIAL
                            && packet.terms().version() == 0)
                    .count();
            return (int) (packets.size() - Math.max(0, zeros - 1)) * (BEST_OF_A_PACKET - 1) + stock;
        }
    }

    private HandshakeSearch() {}

    static @Nullable Found find(Sample sample) {
        Set<Integer> places = new TreeSet<>();
        int version = -1;
        for (Datagram datagram : sample.datagrams()) {
            Bits bits = datagram.payload();
            for (int at = 0;
                    datagram.size() <= MAX_BYTES && at <= MAX_LEAD && at + Bits.MAX_PEEK <= bits.length();
                    at++) {
                int suggested = versionAt(bits, at);
                Handshake packet =
                        suggested >= 0 && places.size() < MAX_PLACES ? readAny(datagram, at, suggested) : null;
                if (packet != null) {
                    places.add(at);
                    version = Math.max(version, suggested);
                    if (suggested > 0 && packet.type() == HandshakeType.INITIAL) {
                        // Its zero timestamp and cookie leave no doubt, and would only suggest false places
                        // of version 0.
                        break;
                    }
                }
            }
        }
        Found best = null;
        int bestScore = 0;
        for (HandshakeFormat format : FORMATS) {
            boolean beatable =
                    bestScore < Reading.BEST_OF_A_PACKET * sample.datagrams().size();
            if (beatable && (format.version() == version || (format.version() == 0 && version > 0))) {
                Reading first = bestReading(sample.from(sample.ends().get(0)), places, format);
                Reading second = bestReading(sample.from(sample.ends().get(1)), places, format);
                Found found =
                        first.score() + second.score() > bestScore ? conclude(sample, format, first, second) : null;
                // Version 0 has so few fixed bits that many data packets can outnumber a true handshake.
                if (found != null && (found.convincing || best == null || !best.convincing)) {
                    best = found;
                    bestScore = first.score() + second.score();
                }
            }
        }
        return best;
    }

    /** A quick test of the fields that follow a handshake bit. Returns the version that they suggest, or -1. */
    private static int versionAt(Bits bits, int at) {
        long word = bits.peek(at, Bits.MAX_PEEK);
        if ((word & 1) == 0) {
            return -1;
        }
        int min = (int) (word >>> 2) & 0xFF;
        int version = (int) (word >>> 10) & 0xFF;
        if (version >= 1 && version <= Handshake.HIGHEST_VERSION && min <= version && ((word >>> 18) & 0xFF) <= 6) {
            return Math.min(version, 4);
        }
        // Version 0 shows only in the timestamps 0 and -1, whose low bits are all zero.
        return ((word >>> 3) & 0x3FFFFF) == 0 ? 0 : -1;
    }

    private static @Nullable Handshake readAny(Datagram datagram, int at, int version) {
        for (HandshakeFormat format : FORMATS) {
            Handshake packet = format.version() == version ? read(datagram, at, format) : null;
            if (packet != null && (version > 0 || packet.timestamp() <= 0)) {
                return packet;
            }
        }
        return null;
    }

    private static @Nullable Handshake read(Datagram datagram, int at, HandshakeFormat format) {
        Bits bits = datagram.payload();
        int terminator = datagram.isCut() ? -1 : bits.terminator(0);
        int end = terminator < 0 ? bits.length() : terminator;
        if (at >= end || !bits.get(at) || (format.hasIds() && at < Prefix.ID_BITS) || datagram.size() > MAX_BYTES) {
            return null;
        }
        try {
            return Handshake.read(new BitReader(bits.slice(at + 1, end - at - 1)), Direction.CLIENT_TO_SERVER, format);
        } catch (WireException e) {
            return null;
        }
    }

    private static Reading bestReading(List<Datagram> sent, Set<Integer> places, HandshakeFormat format) {
        Reading best = Reading.NOTHING;
        for (int place : places) {
            List<Handshake> packets = new ArrayList<>();
            int stock = 0;
            for (Datagram datagram : sent) {
                Handshake packet = read(datagram, place, format);
                if (packet != null) {
                    packets.add(packet);
                    stock += isStockShaped(datagram, packet, format) ? 1 : 0;
                }
            }
            Reading reading = new Reading(place, packets, stock);
            best = reading.score() > best.score() ? reading : best;
        }
        return best;
    }

    private static boolean isStockShaped(Datagram datagram, Handshake packet, HandshakeFormat format) {
        int padding = packet.padding().length();
        if (!packet.type().hasCookie()
                || (!datagram.isCut() && datagram.payload().terminator(0) < 0)) {
            return false;
        }
        return format.version() == 0
                ? padding == 0
                : datagram.isCut() || (padding % 8 == 0 && padding >= 64 && padding <= 128);
    }

    private static @Nullable Found conclude(Sample sample, HandshakeFormat format, Reading first, Reading second) {
        int firstIsServer = serverVotes(first, format) - serverVotes(second, format);
        if (firstIsServer == 0 || serverVotes(first, format) * serverVotes(second, format) > 0) {
            return null;
        }
        Reading server = firstIsServer > 0 ? first : second;
        Reading client = firstIsServer > 0 ? second : first;
        int ids = format.hasIds() ? Prefix.ID_BITS : 0;
        int clientLead = (client.place < 0 ? server.place : client.place) - ids;
        int serverLead =
                server.place < 0 || (server.place - ids - clientLead) % 8 != 0 ? clientLead : server.place - ids;

        Cookie cookie = null;
        for (Reading side : List.of(client, server)) {
            for (Handshake packet : side.packets) {
                cookie = packet.timestamp() == 0 ? cookie : packet.cookie();
            }
        }
        Cookie offered = cookie;
        boolean echoed = server.packets.stream()
                        .anyMatch(packet -> packet.cookie().equals(offered))
                && client.packets.stream().anyMatch(packet -> packet.cookie().equals(offered));
        int stock = client.stock + server.stock;
        boolean nothingElse = stock == sample.datagrams().size();
        // An Initial of version 0 is nearly all zeros, as other protocols' heartbeats can be, so it needs company.
        boolean beyondInitial = stock >= 2 && cookie != null;
        boolean convincing = echoed
                || (format.version() > 0
                        ? stock >= (clientLead == 0 ? 1 : 2)
                        : (nothingElse || beyondInitial) && stock >= (clientLead == 0 ? 1 : 3) && clientLead <= 32);

        Endpoint serverEnd = sample.ends().get(firstIsServer > 0 ? 0 : 1);
        Profile.Builder profile =
                Profile.stock(Versions.of(format).likeliest()).toBuilder().handshake(format);
        return new Found(
                sample.explainLead(profile, serverEnd, clientLead, serverLead).build(), serverEnd, cookie, convincing);
    }

    private static int serverVotes(Reading reading, HandshakeFormat format) {
        int votes = 0;
        for (Handshake packet : reading.packets) {
            // In version 0 a Response is the Challenge sent back unchanged.
            if (format.version() > 0 || packet.type() != HandshakeType.RESPONSE) {
                votes += packet.type().direction().fromServer() ? 1 : -1;
            }
        }
        return votes;
    }
}
