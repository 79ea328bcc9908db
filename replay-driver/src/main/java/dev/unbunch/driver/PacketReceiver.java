package dev.unbunch.driver;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ExportSection;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Name;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.BunchFault;
import dev.unbunch.bunch.BunchSink;
import dev.unbunch.bunch.ChannelSequencer;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketSequence;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes a connection's incoming packets in order, checks their bunches as a stock engine does, and delivers them. */
final class PacketReceiver implements BunchSink {
    private static final int MAX_EARLY_PACKETS = 32;

    /** The engine's limits are for each channel, and a peer could fill thousands of those. These are for all together. */
    private static final int MAX_HELD_FROM_CLIENT = 1 << 20;

    private static final int MAX_HELD_FROM_SERVER = 32 << 20;

    private final NetConnection connection;
    private final PacketNotify notify;
    private final NavigableMap<Long, Packet.Data> early = new TreeMap<>();
    private int held;

    PacketReceiver(NetConnection connection, PacketNotify notify) {
        this.connection = connection;
        this.notify = notify;
    }

    /** The engine's name for the way in which a packet is broken. */
    static String closeResult(Packet.Damaged damaged) {
        return switch (damaged.fault()) {
            case NO_TERMINATOR -> "ZeroLastByte";
            case CHANNEL_INDEX -> "BunchBadChannelIndex";
            case PAYLOAD_OVERRUN -> "BunchDataOverflow";
            case UNDESCRIBED, TAG_WIDTH, MALFORMED ->
                damaged.header() == null ? "ReadHeaderFail" : "BunchHeaderOverflow";
        };
    }

    /** Returns false for a packet that is stale or acknowledges what was never sent. Such a one is dropped silently. */
    boolean receive(Packet.Data packet) {
        if (!notify.isAcceptable(packet.header())) {
            return false;
        }
        // A packet that overtook another waits for it until the end of the tick.
        early.put(PacketSequence.unwrap(packet.header().sequence(), notify.newestIn()), packet);
        while (!early.isEmpty() && (early.firstKey() <= notify.newestIn() + 1 || early.size() > MAX_EARLY_PACKETS)) {
            process(early.pollFirstEntry());
        }
        return true;
    }

    void releaseEarlyPackets() {
        while (!early.isEmpty()) {
            process(early.pollFirstEntry());
        }
    }

    private void process(Map.Entry<Long, Packet.Data> numbered) {
        Packet.Data packet = numbered.getValue();
        if (!notify.isAcceptable(packet.header())) {
            return;
        }
        connection.listener.packetReceived((int) (numbered.getKey() - notify.newestIn() - 1));
        notify.takeVerdicts(packet.header(), connection.listener).forEach(Runnable::run);
        connection.sender.frameTimeWanted = packet.header().info().hasFrameTime();
        Arrival arrival = new Arrival(connection.outward.reverse(), 0, 0, numbered.getKey());
        boolean used = true;
        for (Bunch bunch : packet.bunches()) {
            used &= receive(arrival, bunch);
        }
        notify.received(numbered.getKey(), used);
        connection.sender.acknowledgeSoon();
    }

    /** Returns false if the bunch could not be used, which makes the peer take the packet for lost. */
    private boolean receive(Arrival arrival, Bunch bunch) {
        if (!connection.isOpen()) {
            if (bunch.channel() == ChannelType.CONTROL_INDEX && bunch.closes()) {
                connection.closedByPeer();
            }
            return true;
        }
        String violation = arrival.direction().fromServer() ? null : checkClient(bunch);
        if (violation != null) {
            connection.close(violation);
            return true;
        }
        Channel channel = connection.channel(bunch.channel());
        Bunch rest = bunch.is(Bunch.HAS_EXPORTS) ? readExports(bunch) : bunch;
        if (!bunch.isReliable() && channel.type == null && !(bunch.opens() && (bunch.closes() || bunch.isPartial()))) {
            return false;
        }
        held -= channel.incoming.heldBytes();
        ChannelSequencer.Receipt receipt =
                channel.incoming.receive(arrival, rest, connection.profile().limits(), this);
        held += channel.incoming.heldBytes();
        if (held > (arrival.direction().fromServer() ? MAX_HELD_FROM_SERVER : MAX_HELD_FROM_CLIENT)) {
            connection.close(BunchFault.QUEUE_FULL.closeResult());
        }
        return receipt != ChannelSequencer.Receipt.REFUSED
                && !(receipt == ChannelSequencer.Receipt.QUEUED && bunch.is(Bunch.PARTIAL_CUSTOM_EXPORTS_FINAL));
    }

    private @Nullable String checkClient(Bunch bunch) {
        if (bunch.is(Bunch.HAS_EXPORTS)) {
            return "BunchServerPackageMapExports";
        } else if (bunch.is(Bunch.MUST_BE_MAPPED)) {
            return "ClientHasMustBeMappedGUIDs";
        }
        Name name = bunch.channelName();
        ChannelType named = name == null ? null : ChannelType.of(name);
        if (bunch.channel() == ChannelType.CONTROL_INDEX) {
            return named == null || named == ChannelType.CONTROL ? null : "BunchWrongChannelType";
        } else if (connection.channel(ChannelType.CONTROL_INDEX).type == null) {
            return "BunchPrematureControlChannel";
        } else if (!connection.control.isLoggedIn()) {
            return "BunchPrematureChannel";
        } else if (named == ChannelType.OTHER) {
            return "UnknownChannelType";
        }
        ChannelType open = connection.channel(bunch.channel()).type;
        boolean changed = named != null && open != null && named != open;
        return changed || named == ChannelType.CONTROL || (named == ChannelType.ACTOR && bunch.opens())
                ? "BunchWrongChannelType"
                : null;
    }

    private Bunch readExports(Bunch bunch) {
        BitReader in = new BitReader(bunch.payload());
        try {
            ExportSection.read(in, bunch).forEach(export -> connection.objects().register(export, added -> {}));
        } catch (WireException e) {
            connection.close("BunchHeaderOverflow");
        }
        return bunch.withPayload(in.rest());
    }

    @Override
    public void deliver(Arrival arrival, Bunch bunch, int fragments) {
        if (!connection.isOpen()) {
            return;
        }
        Channel channel = connection.channel(bunch.channel());
        if (bunch.opens()) {
            channel.type = ChannelType.of(requireNonNull(bunch.channelName()));
        }
        if (bunch.channel() == ChannelType.CONTROL_INDEX) {
            deliverControl(arrival.direction(), bunch);
            return;
        }
        if (channel.type == ChannelType.ACTOR) {
            connection.listener.actorBunch(connection, bunch);
        }
        // An actor channel is the server's to close.
        if (bunch.closes() && (arrival.direction().fromServer() || channel.type != ChannelType.ACTOR)) {
            channel.type = null;
        }
    }

    private void deliverControl(Direction direction, Bunch bunch) {
        List<ControlMessage> messages = List.of();
        try {
            messages = ControlMessage.readAll(new BitReader(bunch.payload()), direction, connection.profile());
        } catch (WireException e) {
            connection.close("ControlChannelMessagePayloadFail");
        }
        for (ControlMessage message : messages) {
            if (message.type() == MessageType.CLOSE_REASON) {
                connection.noteCloseReason(message.text("reason"));
            } else if (connection.isOpen()) {
                connection.control.receive(connection, message);
            }
        }
        if (bunch.closes()) {
            connection.closedByPeer();
        }
    }

    @Override
    public void fragmentsDropped(Arrival arrival, int channel) {
        // The nak of their packets tells the sender.
    }

    @Override
    public void fault(Arrival arrival, int channel, BunchFault fault) {
        connection.close(fault.closeResult());
    }
}
