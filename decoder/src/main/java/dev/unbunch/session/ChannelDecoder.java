package dev.unbunch.session;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ExportSection;
import dev.unbunch.actor.NetObject;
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
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Gate;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the whole bunches of one connection by the type of their channel, and follows each actor channel's life. */
final class ChannelDecoder implements BunchSink {
    /** What the observer knows about bunches that it has not delivered. */
    interface Gaps {
        /** A number that grows whenever a bunch from the server may have escaped the capture. */
        long holes();

        /** Whether the server's bunches for this channel are queued or half assembled. */
        boolean isHolding(int channel);
    }

    private static final class Channel {
        @Nullable
        ChannelType type;

        @Nullable
        Actor actor;

        /** The number of holes when the channel last closed. With no more since, no opening can have been missed. */
        long holesAtClose;
    }

    private final Connection connection;
    private final SessionListener listener;
    private final Gaps gaps;
    private final ChannelTable<Channel> channels = new ChannelTable<>();
    private int actors;
    private long subobjects;

    ChannelDecoder(Connection connection, SessionListener listener, Gaps gaps) {
        this.connection = connection;
        this.listener = listener;
        this.gaps = gaps;
    }

    long weight() {
        return 2L * channels.weight() + subobjects * Actor.SUBOBJECT_BYTES;
    }

    private Channel channel(int index) {
        Channel channel = channels.get(index);
        if (channel == null) {
            channel = new Channel();
            channels.put(index, channel);
        }
        return channel;
    }

    /** The type that the bunch names, or that its channel was last given, or else that its index and content suggest. */
    ChannelType typeOf(Bunch bunch, Direction direction) {
        if (bunch.channel() == ChannelType.CONTROL_INDEX) {
            return ChannelType.CONTROL;
        }
        Channel channel = channel(bunch.channel());
        Name name = bunch.channelName();
        if (name != null) {
            ChannelType named = ChannelType.of(name);
            // A game that extends the name table shifts the index of "Actor". Only actor channels open with exports.
            boolean renamed = named == ChannelType.OTHER
                    && (channel.type == ChannelType.ACTOR || (bunch.opens() && bunch.is(Bunch.HAS_EXPORTS)));
            channel.type = renamed ? ChannelType.ACTOR : named;
        } else if (channel.type == null) {
            channel.type = guessType(bunch, direction);
        }
        return channel.type;
    }

    private ChannelType guessType(Bunch bunch, Direction direction) {
        boolean reserved = bunch.channel() == ChannelType.VOICE_INDEX
                || (bunch.channel() == ChannelType.DATA_STREAM_INDEX
                        && connection.profile().handshake().hasIds());
        if (!reserved) {
            return ChannelType.ACTOR;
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
                connection.counts(arrival.direction()).increment(Counter.EXPORTED_PATHS);
                listener.objectExported(connection, arrival, object);
            });
        }
    }

    /** Exports count from their arrival, before any queueing. Returns the bunch with what follows them. */
    Bunch readExports(Arrival arrival, Bunch bunch) {
        BitReader in = new BitReader(bunch.payload());
        try {
            register(arrival, ExportSection.read(in));
            return bunch.withPayload(in.rest());
        } catch (WireException e) {
            damage(arrival, "exports", bunch.channel(), e.bitOffset(), e.reason());
            return bunch.withPayload(Bits.EMPTY);
        }
    }

    @Override
    public void deliver(Arrival arrival, Bunch bunch, int fragments) {
        Counts counts = connection.counts(arrival.direction());
        counts.add(Counter.PARTIALS_MERGED, fragments > 0 ? 1 : 0);
        switch (typeOf(bunch, arrival.direction())) {
            case CONTROL -> control(arrival, bunch);
            case ACTOR -> actor(arrival, bunch, counts);
            case VOICE -> counts.increment(Counter.VOICE_BUNCHES);
            case DATA_STREAM -> {
                counts.increment(Counter.IRIS_BUNCHES);
                connection.login().noteIris();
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
                    connection.tracker.learn(
                            Gate.HELLO_FEATURES, message.fields().containsKey("features"));
                }
                connection.login().note(arrival.time(), message);
                listener.message(connection, arrival, message);
            }
        } catch (WireException e) {
            damage(arrival, "control", bunch.channel(), e.bitOffset(), e.reason());
        }
        if (bunch.closes() && connection.closedBy == null) {
            connection.closedBy = arrival.direction();
            connection.channelCloseReason = bunch.closeReason();
        }
    }

    private void actor(Arrival arrival, Bunch bunch, Counts counts) {
        Channel channel = channel(bunch.channel());
        Spawn identity = bunch.opens() ? identify(bunch) : null;
        NetObject archetype = identity == null ? null : connection.objects().get(identity.archetype());
        String className = archetype == null ? null : archetype.className();
        boolean controller = identity != null && identity.isLikelyController(actors == 0, connection.objects());
        ActorBunch content = null;
        try {
            content = connection.tracker.readActor(bunch, arrival.direction(), controller, connection.objects());
            counts.add(Counter.CONTENT_BLOCKS, content.blocks().size());
        } catch (WireException e) {
            damage(arrival, "actor", bunch.channel(), e.bitOffset(), e.reason());
        }

        if (bunch.opens()) {
            counts.increment(Counter.ACTOR_OPENS);
            if (actors == 0 && !connection.isRecording()) {
                connection.login().step(Login.FIRST_ACTOR, arrival.time());
            }
            begin(
                    channel,
                    new Actor(
                            ++actors,
                            bunch.channel(),
                            arrival,
                            true,
                            content == null ? identity : content.spawn(),
                            className));
        } else if (channel.actor == null
                && gaps.holes() > channel.holesAtClose
                && (bunch.isReliable() || !gaps.isHolding(bunch.channel()))) {
            counts.increment(Counter.UNKNOWN_ACTORS);
            begin(channel, new Actor(++actors, bunch.channel(), arrival, false, null, null));
        }
        Actor actor = channel.actor;
        if (actor != null) {
            actor.count(arrival, bunch);
            subobjects -= actor.subobjects();
        }
        listener.actorBunch(connection, arrival, actor, bunch, content);
        subobjects += actor == null ? 0 : actor.subobjects();
        CloseReason reason = bunch.closeReason();
        // A client's close only answers the server's, and by then the index may belong to the next actor.
        if (reason != null && actor != null && arrival.direction().fromServer()) {
            actor.close(arrival, reason);
            end(channel);
        }
    }

    private @Nullable Spawn identify(Bunch bunch) {
        try {
            return ActorBunch.readIdentity(bunch, connection.objects());
        } catch (WireException e) {
            // Reading the whole bunch fails at the same place, and reports it.
            return null;
        }
    }

    private void begin(Channel channel, Actor actor) {
        end(channel);
        channel.actor = actor;
        listener.actorOpened(connection, actor);
    }

    private void end(Channel channel) {
        if (channel.actor != null) {
            subobjects -= channel.actor.subobjects();
            listener.actorEnded(connection, channel.actor);
            channel.actor = null;
            channel.holesAtClose = gaps.holes();
        }
    }

    /** The known actors that are open, by channel, in order of opening. */
    Map<Integer, Spawn> openActors() {
        Map<Integer, Spawn> open = new LinkedHashMap<>();
        for (Channel channel : inOrderOfOpening()) {
            Spawn spawn = channel.actor == null ? null : channel.actor.spawn();
            if (channel.actor != null && spawn != null) {
                open.put(channel.actor.channel(), spawn);
            }
        }
        return open;
    }

    /** Opens an actor that an earlier file knew. */
    void restore(Arrival arrival, int index, Spawn spawn) {
        NetObject archetype = connection.objects().get(spawn.archetype());
        channel(index).type = ChannelType.ACTOR;
        begin(
                channel(index),
                new Actor(++actors, index, arrival, false, spawn, archetype == null ? null : archetype.className()));
    }

    private List<Channel> inOrderOfOpening() {
        List<Channel> all = channels.values();
        all.sort(Comparator.comparingInt(channel -> channel.actor == null ? 0 : channel.actor.id()));
        return all;
    }

    /** Ends the actors that are still open. */
    void finish() {
        inOrderOfOpening().forEach(this::end);
    }

    @Override
    public void fragmentsDropped(Arrival arrival, int channel) {
        connection.counts(arrival.direction()).increment(Counter.PARTIALS_DROPPED);
    }

    @Override
    public void fault(Arrival arrival, int channel, BunchFault fault) {
        damage(arrival, "bunch", channel, -1, fault.description());
    }

    private void damage(Arrival arrival, String layer, int channel, int bitOffset, String reason) {
        connection.counts(arrival.direction()).increment(Counter.DAMAGED_BUNCHES);
        listener.damage(connection, new Damage(arrival, layer, channel, bitOffset, reason));
    }
}
