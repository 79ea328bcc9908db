package dev.unbunch.connection;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ExportSection;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.Name;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.BunchFault;
import dev.unbunch.bunch.BunchSink;
import dev.unbunch.bunch.ChannelTable;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.iris.IrisBunch;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Gate;
import dev.unbunch.replication.ReplicationFormat;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Damage;
import dev.unbunch.session.Fault;
import dev.unbunch.session.SessionListener;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Passes each whole bunch of one connection to the reader for its channel's type, and reads the control channel itself. */
final class ChannelDecoder implements BunchSink {
    private final Connection connection;
    private final SessionListener listener;
    private final ReplicationFormat replication;
    private final ChannelTable<ChannelType> types = new ChannelTable<>();

    private final Supplier<ReplicationFormat> irisFormat;

    /** Made at the first bunch of Iris, since most games have none. */
    private @Nullable ReplicationFormat iris;

    ChannelDecoder(
            Connection connection,
            SessionListener listener,
            ReplicationFormat replication,
            Supplier<ReplicationFormat> irisFormat) {
        this.irisFormat = irisFormat;
        this.connection = connection;
        this.listener = listener;
        this.replication = replication;
    }

    long weight() {
        return types.weight() + (iris == null ? 0 : iris.weight());
    }

    void finish() {
        replication.finish();
        if (iris != null) {
            iris.finish();
        }
    }

    /** The type that the bunch names, or that its channel was last given, or else that its index and content suggest. */
    ChannelType typeOf(Bunch bunch, Direction direction) {
        if (bunch.channel() == ChannelType.CONTROL_INDEX) {
            return ChannelType.CONTROL;
        }
        ChannelType known = types.get(bunch.channel());
        Name name = bunch.channelName();
        if (name == null && known != null) {
            return known;
        }
        ChannelType type = name == null ? guessType(bunch, direction) : ChannelType.of(name);
        // A game that extends the name table shifts the index of "Actor". Only actor channels open with exports.
        if (type == ChannelType.OTHER
                && (known == ChannelType.ACTOR || (bunch.opens() && bunch.is(Bunch.HAS_EXPORTS)))) {
            type = ChannelType.ACTOR;
        }
        types.put(bunch.channel(), type);
        return type;
    }

    private ChannelType guessType(Bunch bunch, Direction direction) {
        boolean reserved = bunch.channel() == ChannelType.VOICE_INDEX
                || (bunch.channel() == ChannelType.DATA_STREAM_INDEX
                        && connection.profile().handshake().hasIds());
        if (!reserved) {
            return ChannelType.ACTOR;
        }
        if (bunch.channel() == ChannelType.DATA_STREAM_INDEX
                && (connection.login().usesIris() || IrisBunch.ofAnyLayout(bunch.payload()) != null)) {
            return ChannelType.DATA_STREAM;
        }
        try {
            ActorBunch.read(
                    new BitReader(bunch.payload()), bunch, direction, connection.profile(), 0, connection.objects());
            return ChannelType.ACTOR;
        } catch (WireException e) {
            return bunch.channel() == ChannelType.VOICE_INDEX ? ChannelType.VOICE : ChannelType.DATA_STREAM;
        }
    }

    void register(Arrival arrival, List<ObjectRef> exports) {
        for (ObjectRef export : exports) {
            connection.objects().register(export, object -> {
                connection.counts(arrival).increment(Counter.EXPORTED_PATHS);
                listener.objectExported(connection, arrival, object);
            });
        }
    }

    /** Exports count from their arrival, before any queueing. Returns the bunch with what follows them. */
    Bunch readExports(Arrival arrival, Bunch bunch) {
        BitReader in = new BitReader(bunch.payload());
        try {
            register(arrival, ExportSection.read(in, bunch));
            return bunch.withPayload(in.rest());
        } catch (WireException e) {
            damage(arrival, Fault.Unreadable.EXPORTS, bunch.channel(), e.bitOffset(), e.reason());
            return bunch.withPayload(Bits.EMPTY);
        }
    }

    @Override
    public void deliver(Arrival arrival, Bunch bunch, int fragments) {
        if (fragments > 0) {
            connection.counts(arrival).increment(Counter.PARTIALS_MERGED);
        }
        switch (typeOf(bunch, arrival.direction())) {
            case CONTROL -> control(arrival, bunch);
            case ACTOR -> replication.receive(arrival, bunch);
            case VOICE -> connection.counts(arrival).increment(Counter.VOICE_BUNCHES);
            case DATA_STREAM -> {
                connection.counts(arrival).increment(Counter.IRIS_BUNCHES);
                connection.login().noteIris();
                iris = iris == null ? irisFormat.get() : iris;
                iris.receive(arrival, bunch);
            }
            case OTHER -> {}
        }
    }

    private void control(Arrival arrival, Bunch bunch) {
        listener.controlBunch(connection, arrival, bunch);
        try {
            for (ControlMessage message :
                    ControlMessage.readAll(new BitReader(bunch.payload()), arrival.direction(), connection.profile())) {
                if (message.type() == MessageType.HELLO && message.leftover().isEmpty()) {
                    connection
                            .tracker()
                            .learn(Gate.HELLO_FEATURES, message.fields().containsKey("features"));
                }
                connection.login().note(arrival.time(), arrival.direction(), message);
                listener.message(connection, arrival, message);
            }
        } catch (WireException e) {
            damage(arrival, Fault.Unreadable.CONTROL, bunch.channel(), e.bitOffset(), e.reason());
        }
        CloseReason reason = bunch.closeReason();
        if (reason != null) {
            connection.noteClose(arrival.direction(), reason);
        }
    }

    /** Opens an actor that an earlier file knew. */
    void restore(Arrival arrival, int channel, Spawn spawn) {
        types.put(channel, ChannelType.ACTOR);
        replication.restore(arrival, channel, spawn);
    }

    @Override
    public void fragmentsDropped(Arrival arrival, int channel) {
        connection.counts(arrival).increment(Counter.PARTIALS_DROPPED);
    }

    @Override
    public void fault(Arrival arrival, int channel, BunchFault fault) {
        damage(arrival, new Fault.Breach(fault), channel, -1, fault.description());
    }

    private void damage(Arrival arrival, Fault fault, int channel, int bitOffset, String reason) {
        connection.counts(arrival).increment(Counter.DAMAGED_BUNCHES);
        listener.damage(connection, new Damage(arrival, fault, channel, bitOffset, reason));
    }
}
