package dev.unbunch.driver;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ExportSection;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.Name;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.BunchSplitter;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.handshake.Cookie;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.Prefix;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One end of a connection whose handshake is done: acks, resends, channels, rate, timeout and close. */
public final class NetConnection {
    /** The close reason of a connection whose peer's packets do not decrypt. */
    public static final String WRONG_KEY = "AESDecryptionFailed";

    /** How long a closing connection waits for its last bunches to be acknowledged. */
    private static final long LINGER = 2 * DriverSettings.SECOND;

    /** An unreliable bunch of this many fragments is unlikely to arrive whole, and is sent reliably. */
    private static final int FORCED_RELIABLE_FRAGMENTS = 8;

    /** A peer that talks but never acknowledges is as good as gone: near half the sequence, acks become ambiguous. */
    private static final int MAX_IN_FLIGHT = 8000;

    private enum State {
        OPEN,
        CLOSING,
        CLOSED
    }

    final DriverSettings settings;
    final Direction outward;
    final Prefix prefix;
    final Cookie cookie;
    final ControlChannel control;
    final ConnectionListener listener;
    final EncryptionLayer encryption;
    final PacketSender sender;
    private final PacketNotify notify;
    private final PacketReceiver receiver;
    private final Map<Integer, Channel> channels = new HashMap<>();
    private final GuidCache objects = new GuidCache();
    private @Nullable BiFunction<Bunch, List<ObjectRef>, Bunch> recorder;
    private Endpoint peer;
    private State state = State.OPEN;
    private @Nullable String closeReason;
    private long now;
    private long lastHeard;
    private long lastRepeat;
    private long lingerUntil;

    NetConnection(
            DriverSettings settings,
            Direction outward,
            Prefix prefix,
            Cookie cookie,
            Endpoint peer,
            Outlet outlet,
            ControlChannel control,
            ConnectionListener listener,
            long now) {
        this.settings = settings;
        this.outward = outward;
        this.prefix = prefix;
        this.cookie = cookie;
        this.peer = peer;
        this.control = control;
        this.listener = listener;
        this.now = now;
        lastHeard = now;
        lastRepeat = now;
        notify = new PacketNotify(cookie.firstSequence(outward), cookie.firstSequence(outward.reverse()));
        encryption = new EncryptionLayer(settings);
        sender = new PacketSender(
                settings, outward, prefix, notify, encryption, payload -> outlet.send(this.peer, payload), now);
        receiver = new PacketReceiver(this, notify);
    }

    /**
     * A connection in internal-ack mode: every packet counts as delivered, and there is no handshake, rate or timeout.
     *
     * @param recorder takes the exports, which a recording holds beside its packets, and gives the bunch to be sent
     */
    static NetConnection internalAck(
            DriverSettings settings, Outlet outlet, BiFunction<Bunch, List<ObjectRef>, Bunch> recorder) {
        NetConnection connection = new NetConnection(
                settings,
                Direction.SERVER_TO_CLIENT,
                Prefix.ZERO,
                Cookie.ZERO,
                new Endpoint(0, 0, 0),
                outlet,
                ControlChannel.NONE,
                new ConnectionListener() {},
                0);
        connection.recorder = recorder;
        return connection;
    }

    /** Whether it is a recording's, to which every actor is relevant. */
    public boolean isInternalAck() {
        return recorder != null;
    }

    public Endpoint peer() {
        return peer;
    }

    public Profile profile() {
        return settings.profile();
    }

    /** What the peer has exported. */
    public GuidCache objects() {
        return objects;
    }

    public boolean isOpen() {
        return state == State.OPEN;
    }

    /** Why it closed: the name of an {@code ENetCloseResult}, or the server's text. Null while it is open. */
    public @Nullable String closeReason() {
        return closeReason;
    }

    /** Whether it has sent more than its rate allows. Whatever can wait should. */
    public boolean isSaturated() {
        return sender.isSaturated();
    }

    /** The lowest index that an actor channel may take, or -1 if all are in use. One is free again once its close has been acknowledged. */
    public int freeChannel() {
        return freeChannel(0);
    }

    /** The same, but leaving that many of the lowest indexes unused. */
    public int freeChannel(int unused) {
        int index = profile().handshake().hasIds() || isInternalAck()
                ? ChannelType.DATA_STREAM_INDEX + 1
                : ChannelType.VOICE_INDEX + 1;
        index += unused;
        while (channel(index).type != null) {
            index++;
        }
        return index < profile().limits().maxChannels() ? index : -1;
    }

    /** How many reliable bunches of a channel await their ack. Reaching the profile's limit closes the connection. */
    public int unacknowledged(int channel) {
        return channel(channel).unacknowledged.size();
    }

    public void send(ControlMessage message) {
        boolean opens = message.type() == MessageType.HELLO;
        send(Bunch.of(
                ChannelType.CONTROL_INDEX,
                ChannelType.CONTROL,
                Bunch.RELIABLE | (opens ? Bunch.OPEN : 0),
                message.toBits()));
    }

    public void send(Bunch whole) {
        send(whole, List.of(), delivered -> {});
    }

    /**
     * Sends a bunch of any size up to the profile's limit, with the exports that it needs.
     *
     * @param fate is told once whether it arrived whole. A reliable bunch is only ever reported as delivered.
     */
    public void send(Bunch whole, List<ObjectRef> exports, Consumer<Boolean> fate) {
        if (state != State.OPEN) {
            return;
        }
        if (recorder != null) {
            sendRecorded(recorder.apply(whole, exports), fate);
            return;
        }
        if (whole.payload().byteLength() > profile().limits().maxBunchBytes()) {
            throw new IllegalArgumentException(
                    "a bunch of " + whole.payload().byteLength() + " bytes is over the profile's limit");
        }
        Channel channel = channel(whole.channel());
        Bunch owned = whole.withPayload(whole.payload().copy());
        List<Bits> sections = ExportSection.write(exports, sender.maxPayloadBits());
        List<Bunch> fragments = BunchSplitter.split(owned, sections, sender.maxPayloadBits());
        if (!whole.isReliable() && fragments.size() >= FORCED_RELIABLE_FRAGMENTS) {
            Name name = whole.channelName() != null
                    ? whole.channelName()
                    : requireNonNull(channel.type).wireName();
            send(
                    new Bunch(
                            whole.channel(),
                            whole.flags() | Bunch.RELIABLE,
                            whole.closeReason(),
                            0,
                            name,
                            whole.payload()),
                    exports,
                    fate);
            return;
        }
        if (whole.opens()) {
            channel.type = ChannelType.of(requireNonNull(whole.channelName()));
        }
        if (!whole.isReliable()) {
            sendUnreliable(fragments, fate);
        } else if (channel.unacknowledged.size() + fragments.size()
                >= profile().limits().reliableBuffer() - 2) {
            // Two places are kept for the CloseReason and the close.
            close("ReliableBufferOverflow");
        } else {
            for (int i = 0; i < fragments.size(); i++) {
                transmit(
                        channel,
                        channel.addReliable(
                                fragments.get(i), i == fragments.size() - 1 ? () -> fate.accept(true) : null));
            }
        }
    }

    private void sendRecorded(Bunch whole, Consumer<Boolean> fate) {
        if (whole.opens() || whole.closes()) {
            channel(whole.channel()).type = whole.closes() ? null : ChannelType.ACTOR;
        }
        sendUnreliable(
                BunchSplitter.split(whole.withPayload(whole.payload().copy()), List.of(), sender.maxPayloadBits()),
                fate);
    }

    private void sendUnreliable(List<Bunch> fragments, Consumer<Boolean> fate) {
        List<Boolean> verdicts = new ArrayList<>();
        for (Bunch fragment : fragments) {
            sender.add(fragment, delivered -> {
                verdicts.add(delivered);
                if (verdicts.size() == fragments.size()) {
                    fate.accept(!verdicts.contains(false));
                }
            });
        }
    }

    private void transmit(Channel channel, Channel.Outgoing outgoing) {
        sender.add(outgoing.bunch, delivered -> {
            if (delivered) {
                channel.acknowledge(outgoing, outward.fromServer());
            } else if (!outgoing.acknowledged) {
                transmit(channel, outgoing);
            }
        });
    }

    /** Tells the peer why, closes the control channel, and waits a moment for that to arrive. */
    public void close(String reason) {
        if (state != State.OPEN) {
            return;
        }
        Channel channel = channel(ChannelType.CONTROL_INDEX);
        if (profile().has(Gate.HELLO_FEATURES)) {
            Bits message = ControlMessage.of(MessageType.CLOSE_REASON, reason).toBits();
            transmit(channel, channel.addReliable(Bunch.of(0, ChannelType.CONTROL, Bunch.RELIABLE, message), null));
        }
        Bunch close =
                Bunch.of(0, ChannelType.CONTROL, Bunch.RELIABLE, Bits.EMPTY).closing(CloseReason.DESTROYED);
        transmit(channel, channel.addReliable(close, () -> lingerUntil = now));
        lingerUntil = now + LINGER;
        noteCloseReason(reason);
        state = State.CLOSING;
        listener.closed(this);
    }

    /** The first reason given is the one that counts. */
    void noteCloseReason(String reason) {
        closeReason = closeReason == null ? reason : closeReason;
    }

    /** The peer closed the control channel. What is left is to acknowledge that. */
    void closedByPeer() {
        lingerUntil = now;
        if (state == State.OPEN) {
            noteCloseReason("ControlChannelClose");
            state = State.CLOSING;
            listener.closed(this);
        }
    }

    Channel channel(int index) {
        return channels.computeIfAbsent(
                index,
                unused -> new Channel(
                        cookie.firstSequence(outward),
                        cookie.firstSequence(outward.reverse()),
                        profile().channelSequenceBits()));
    }

    void moveTo(Endpoint address) {
        peer = address;
    }

    /** Whether it has nothing more to send or wait for. */
    boolean isFinished() {
        return state == State.CLOSED;
    }

    void beginTick(long time) {
        now = time;
        sender.advance(time);
    }

    void dispatch(Packet packet) {
        if (packet instanceof Packet.Data data) {
            // Other ids are those of an earlier connection or an earlier map.
            if (data.prefix().equals(prefix) && receiver.receive(data)) {
                lastHeard = now;
            }
        } else if (packet instanceof Packet.Damaged damaged && !damaged.isHandshake() && outward.fromServer()) {
            close(PacketReceiver.closeResult(damaged));
        }
    }

    void postDispatch() {
        receiver.releaseEarlyPackets();
        if (encryption.hasWrongKey()) {
            close(WRONG_KEY);
        }
    }

    void flush() {
        if ((now - lastHeard > settings.timeout() && !isInternalAck()) || notify.inFlight() > MAX_IN_FLIGHT) {
            close("ConnectionTimeout");
            lingerUntil = now;
        }
        // A server that has not had Hello need not acknowledge anything, so no nak may ever ask for it again.
        Channel channel = channel(ChannelType.CONTROL_INDEX);
        Channel.Outgoing oldest = channel.unacknowledged.peek();
        if (oldest != null && oldest.bunch.opens() && now - lastRepeat >= DriverSettings.SECOND) {
            lastRepeat = now;
            transmit(channel, oldest);
        }
        if (state != State.CLOSED) {
            sender.flush();
        }
        if (state == State.CLOSING && now >= lingerUntil) {
            state = State.CLOSED;
        }
    }
}
