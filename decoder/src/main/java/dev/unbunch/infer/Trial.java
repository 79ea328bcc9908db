package dev.unbunch.infer;

import dev.unbunch.bits.Name;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.MessageType;
import dev.unbunch.handshake.Cookie;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.handshake.SteamAuth;
import dev.unbunch.iris.Batch;
import dev.unbunch.iris.IrisBunch;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.packet.PacketSequence;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Wrapper;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How well one profile and one choice of server explain a sample. */
final class Trial {
    /** A wrong profile fails at once, so a trial ends after this many failures with no success. */
    private static final int GIVE_UP_AFTER = 6;

    final Profile profile;
    final Endpoint server;
    int handshakes;
    int authentications;
    int decoded;

    /** The decoded packets that have a bunch. */
    int withBunches;

    int opaque;
    int failed;

    /** Things that only the chosen server would send, less those that only its client would. */
    int roleSigns;

    /** Whether a restart handshake has begun and has not yet named the connection that it continues. */
    boolean restarting;

    /** Roughly, the bits of chance that other data would have to beat. */
    private int evidence;

    private int namedChannels;
    private int inOrder;
    private final Set<Integer> acks = new HashSet<>();
    private final Set<Integer> sizesWithBunches = new HashSet<>();
    private final Map<Direction, PacketHeader> first = new EnumMap<>(Direction.class);
    private final Map<Direction, PacketHeader> latest = new EnumMap<>(Direction.class);

    Trial(Sample sample, Profile profile, Endpoint server) {
        this.profile = profile;
        this.server = server;
        for (Datagram datagram : sample.datagrams()) {
            Direction direction = datagram.direction(server);
            Packet packet = PacketCodec.read(datagram, direction, profile);
            if (packet instanceof Packet.Greeting greeting) {
                handshakes++;
                Handshake handshake = greeting.handshake();
                restarting = handshake.connectionCookie() == null && (restarting || handshake.restart());
            } else if (packet instanceof Packet.Authentication auth) {
                authentications++;
                // Only a request is long enough to rule out chance.
                boolean request = auth.message().type() == SteamAuth.Type.REQUEST;
                evidence += request ? 24 : 0;
                roleSigns += !request ? 0 : direction.fromServer() ? -1 : 1;
            } else if (packet instanceof Packet.Data data
                    && isPlausible(data)
                    && data.header().anchor() == data.header().ack()) {
                decoded++;
                withBunches += data.bunches().isEmpty() ? 0 : 1;
                weigh(data, direction, datagram.size());
            } else if (packet instanceof Packet.Opaque) {
                opaque++;
            } else if (!datagram.isCut() && ++failed == GIVE_UP_AFTER && decoded == 0) {
                return;
            }
        }
    }

    /** Runs of zeros parse as empty bunches on channel 0, and a misplaced name as a wild one. No engine sends these. */
    static boolean isPlausible(Packet.Data data) {
        for (Bunch bunch : data.bunches()) {
            boolean pointless = bunch.payload().isEmpty() && bunch.flags() == 0 && !bunch.closes();
            boolean wildName = bunch.channelName() instanceof Name.Hardcoded name
                    ? name.index() == 0 || name.index() >= 1024
                    : bunch.channelName() instanceof Name.Spelled spelled
                            && !spelled.text().matches("\\w+");
            if (pointless || wildName) {
                return false;
            }
        }
        return true;
    }

    private void weigh(Packet.Data data, Direction direction, int size) {
        PacketHeader header = data.header();
        first.putIfAbsent(direction, header);
        PacketHeader previous = latest.put(direction, header);
        PacketHeader peer = latest.get(direction.reverse());
        boolean newSize = !data.bunches().isEmpty() && sizesWithBunches.add(size);
        boolean advances = previous != null && isWithin(header.sequence(), previous.sequence(), 1, 4);
        if (previous != null && advances) {
            boolean acksAdvance = !header.history().isEmpty()
                    && isWithin(header.ack(), previous.ack(), 1, 16)
                    && header.history().get(0);
            evidence += (newSize ? 10 : 0) + (acksAdvance ? 3 : 0);
            inOrder++;
        } else if (previous == null && newSize) {
            evidence += 4;
        }
        int ack = data.acks().isEmpty() ? header.ack() : data.acks().get(0).sequence();
        // Constant bytes are near each other too, so an ack counts only while it and its sender's number move.
        boolean moves = (previous == null || advances) && ack != PacketHeader.NO_ACK && acks.add(ack);
        if (peer != null
                && moves
                && isWithin(ack, peer.sequence(), -32, 2)
                && (header.history().isEmpty() || header.history().get(0))) {
            evidence += 8;
        }
        for (Bunch bunch : data.bunches()) {
            weigh(bunch, direction);
        }
    }

    private void weigh(Bunch bunch, Direction direction) {
        Name name = bunch.channelName();
        ChannelType type = name == null ? ChannelType.OTHER : ChannelType.of(name);
        if (type != ChannelType.OTHER
                && (type == ChannelType.CONTROL) == (bunch.channel() == ChannelType.CONTROL_INDEX)) {
            namedChannels++;
            evidence += profile.has(Gate.CHANNEL_NAMES) ? 10 : 2;
        }
        if (bunch.is(Bunch.HAS_EXPORTS | Bunch.MUST_BE_MAPPED) || (bunch.opens() && type == ChannelType.ACTOR)) {
            roleSigns += direction.fromServer() ? 1 : -1;
        } else if (bunch.channel() == ChannelType.DATA_STREAM_INDEX
                && profile.handshake().hasIds()) {
            IrisBunch iris = IrisBunch.ofAnyLayout(bunch.payload());
            // Only a server has objects to replicate.
            if (iris != null
                    && iris.entries().stream().anyMatch(entry -> entry instanceof Batch batch && batch.handle() != 0)) {
                roleSigns += direction.fromServer() ? 1 : -1;
            }
        } else if (type == ChannelType.CONTROL
                && bunch.channel() == 0
                && !bunch.isPartial()
                && bunch.payload().length() >= 8) {
            MessageType message = MessageType.of((int) bunch.payload().peek(0, 8));
            int sign = (message.travels(direction) ? 1 : 0) - (message.travels(direction.reverse()) ? 1 : 0);
            roleSigns += sign;
            evidence += sign != 0 && bunch.payload().length() % 8 == 0 ? 20 : 0;
        }
    }

    private static boolean isWithin(int sequence, int base, int from, int to) {
        int ahead = PacketSequence.difference(sequence, base);
        return ahead >= from && ahead <= to;
    }

    boolean beats(@Nullable Trial other) {
        if (other == null) {
            return true;
        }
        if (decoded + handshakes != other.decoded + other.handshakes) {
            return decoded + handshakes > other.decoded + other.handshakes;
        }
        if (failed != other.failed) {
            return failed < other.failed;
        }
        return inOrder != other.inOrder ? inOrder > other.inOrder : roleSigns > other.roleSigns;
    }

    /** Bunches can frame behind a misplaced header of the same total width, but its numbers do not count up. */
    boolean countsUp() {
        return inOrder * 2 >= decoded - latest.size();
    }

    /** Whether the data packets alone prove that the flow is Unreal. Each departure from stock asks for more. */
    boolean isConvincing() {
        return decoded > failed
                && (isStock()
                        ? evidence >= 24
                        : evidence >= 48 && (sizesWithBunches.size() >= 3 || latest.size() == 2));
    }

    boolean isStock() {
        return profile.magic().isEmpty()
                && profile.extraHeaderBits() == 0
                && profile.has(Gate.ACK_HISTORY)
                && profile.wrapper(Direction.CLIENT_TO_SERVER).equals(Wrapper.NONE)
                && profile.wrapper(Direction.SERVER_TO_CLIENT).equals(Wrapper.NONE);
    }

    /** Whether this is the framing of a flow that its handshake has already shown to be Unreal. */
    boolean isConfirmed(@Nullable Cookie cookie) {
        for (Map.Entry<Direction, PacketHeader> start : first.entrySet()) {
            if (cookie != null && isWithin(start.getValue().sequence(), cookie.firstSequence(start.getKey()), 0, 8)) {
                return decoded > failed || namedChannels > 0;
            }
        }
        return (namedChannels > 0 && evidence >= 30) || isConvincing();
    }
}
