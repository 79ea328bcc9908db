package dev.unbunch.replication;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidMap;
import dev.unbunch.actor.NetObject;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelTable;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.layout.ObjectClass;
import dev.unbunch.movement.MoveFinder;
import dev.unbunch.recorded.NamedValues;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.Damage;
import dev.unbunch.session.Fault;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.session.SessionListener;
import dev.unbunch.session.Spending;
import dev.unbunch.stock.SeenBlock;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replication by actor channels. It follows each channel's life, and has the content blocks of its bunches read. */
final class ActorChannels implements ReplicationFormat {
    /** Roughly what it takes to remember a subobject's class. */
    private static final int SUBOBJECT_BYTES = 80;

    private static final int MAX_SUBOBJECTS = 4096;

    private static final class Channel {
        @Nullable
        Actor actor;

        /** The GUID of each spawned subobject's class, which only the server sends. */
        @Nullable
        GuidMap<Long> subobjectClasses;

        /** The number of holes when the channel last closed. With no more since, no opening can have been missed. */
        long holesAtClose;

        long holesAtOpen;

        /** The actor as its blocks are about it, and the schema by which that was found. */
        @Nullable
        ReplicatedObject itself;

        @Nullable
        Schema schema;

        /** The same for the subobject that was last updated, with the class and the number of exports that it had then. */
        @Nullable
        ReplicatedObject subobject;

        long subobjectClass;
        int exports;
    }

    private final ReplicationLink link;
    private final Connection connection;
    private final SessionListener listener;
    private final ClassSources classes;
    private final WireBlocks wire;
    private final BlockReader fromServer;
    private final List<BlockReader> readers;
    private final BlockEvents events;
    private final boolean spending;
    private final ChannelTable<Channel> channels = new ChannelTable<>();
    private final Lifetimes lifetimes = new Lifetimes();
    private int actors;
    private long subobjects;

    /** {@code recorded} reads the server's values, unless it is null and they are in the wire's form. */
    ActorChannels(ReplicationLink link, ClassSources classes, @Nullable NamedValues recorded) {
        this.link = link;
        this.classes = classes;
        connection = link.connection();
        listener = link.listener();
        events = new BlockEvents(connection, listener);
        spending = listener.wantsSpending();
        wire = new WireBlocks(link, classes, events, recorded == null ? new MoveFinder(connection, listener) : null);
        fromServer = recorded == null ? wire : new RecordedBlocks(connection, recorded, events);
        readers = recorded == null ? List.of(wire) : List.of(wire, fromServer);
    }

    @Override
    public long weight() {
        return channels.weight() + subobjects * SUBOBJECT_BYTES + wire.weight() + lifetimes.weight();
    }

    private Channel channel(int index) {
        Channel channel = channels.get(index);
        if (channel == null) {
            channel = new Channel();
            channels.put(index, channel);
        }
        return channel;
    }

    @Override
    public void receive(Arrival arrival, Bunch bunch) {
        if (actors == 0) {
            connection
                    .window()
                    .notePlay(
                            arrival.time(),
                            connection.isRecording()
                                    || !connection.login().steps().isEmpty());
        }
        Counts counts = connection.counts(arrival);
        Channel channel = channel(bunch.channel());
        if (channel.actor != null && lifetimes.probablyEndedUnseen(channel.actor, connection.gaps())) {
            // No name is better than a wrong name: this bunch starts an unknown actor.
            end(channel);
            channel.holesAtClose = -1;
        }
        Spawn identity = bunch.opens() ? identify(bunch) : null;
        ActorBunch content = frame(arrival, bunch, identity);
        if (bunch.opens()) {
            counts.increment(Counter.ACTOR_OPENS);
            if (actors == 0 && !connection.isRecording()) {
                connection.login().noteFirstActor(arrival.time(), connection.gaps());
            }
            begin(
                    bunch.channel(),
                    arrival,
                    true,
                    content == null ? identity : content.spawn(),
                    content != null && content.isOfController());
        } else if (channel.actor == null
                && link.holes() > channel.holesAtClose
                && (bunch.isReliable() || !link.isHolding(bunch.channel()))) {
            counts.increment(Counter.UNKNOWN_ACTORS);
            begin(bunch.channel(), arrival, false, null, false);
        }
        Actor actor = channel.actor;
        if (actor != null) {
            actor.count(arrival, bunch.payload().length(), connection.window());
        }
        listener.actorBunch(connection, arrival, actor, bunch, content);
        if (spending) {
            account(arrival, actor, bunch, content);
        }
        if (content != null) {
            readBlocks(arrival, channel, bunch, content);
        }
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

    /** Null if the bunch is damaged. */
    private @Nullable ActorBunch frame(Arrival arrival, Bunch bunch, @Nullable Spawn identity) {
        Counts counts = connection.counts(arrival);
        boolean controller = identity != null && identity.isLikelyController(actors == 0, connection.objects());
        try {
            ActorBunch content =
                    connection.tracker().readActor(bunch, arrival.direction(), controller, connection.objects());
            counts.add(Counter.CONTENT_BLOCKS, content.blocks().size());
            return content;
        } catch (WireException e) {
            counts.increment(Counter.DAMAGED_BUNCHES);
            listener.damage(
                    connection,
                    new Damage(arrival, Fault.Unreadable.ACTOR, bunch.channel(), e.bitOffset(), e.reason()));
            return null;
        }
    }

    private void readBlocks(Arrival arrival, Channel channel, Bunch bunch, ActorBunch content) {
        BlockReader decoder = arrival.direction().fromServer() ? fromServer : wire;
        Schema schema = classes.schemas.apply(connection);
        boolean afterHole = link.holes() > channel.holesAtOpen;
        for (int i = 0; i < content.blocks().size(); i++) {
            ContentBlock block = content.blocks().get(i);
            decoder.read(
                    new SeenBlock(arrival, objectOf(channel, block, schema), block, bunch.isReliable(), afterHole),
                    schema);
        }
    }

    @SuppressWarnings("ReferenceEquality") // A schema's own equality would walk every property.
    private ReplicatedObject objectOf(Channel channel, ContentBlock block, Schema schema) {
        if (channel.schema != schema) {
            channel.schema = schema;
            channel.itself = null;
            channel.subobject = null;
        }
        if (block.target() == ContentBlock.Target.ACTOR) {
            if (channel.itself != null) {
                return channel.itself;
            }
            ReplicatedObject object = find(channel.actor, block, 0, schema);
            // The export that names it may still come.
            channel.itself = object.label() == null ? null : object;
            return object;
        }
        long guid = block.subobject().guid();
        long classGuid = classGuid(channel, block);
        if (channel.subobject == null
                || channel.subobject.subobject() != guid
                || guid == ObjectRef.UNASSIGNED
                || channel.subobjectClass != classGuid
                || channel.exports != connection.objects().size()) {
            channel.subobject = find(channel.actor, block, classGuid, schema);
            channel.subobjectClass = classGuid;
            channel.exports = connection.objects().size();
        }
        return channel.subobject;
    }

    private ReplicatedObject find(@Nullable Actor actor, ContentBlock block, long classGuid, Schema schema) {
        ObjectClass type =
                ObjectClass.of(block, actor == null ? null : actor.spawn(), classGuid, connection.objects(), schema);
        return new ReplicatedObject(
                actor, block.subobject().guid(), type.className(), type.objectName(), null, type.declaration());
    }

    /** Gives each bit of a bunch's payload to what it was spent on. */
    private void account(Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        int left = bunch.payload().length();
        for (ContentBlock block : content == null ? List.<ContentBlock>of() : content.blocks()) {
            int bits = Math.min(left, block.bits(arrival.direction(), connection.profile()));
            NetObject object = connection
                    .objects()
                    .get(
                            block.classGuid() != 0
                                    ? block.classGuid()
                                    : block.subobject().guid());
            String subobject =
                    block.target() == ContentBlock.Target.ACTOR ? null : object == null ? "(unknown)" : object.stem();
            listener.spent(connection, arrival, actor, Spending.PAYLOAD, subobject, bits);
            left -= bits;
        }
        // Besides blocks, a bunch that parses has only the spawn record and the list of GUIDs that must be mapped.
        listener.spent(
                connection,
                arrival,
                actor,
                content == null ? Spending.DAMAGED : bunch.opens() ? Spending.SPAWN : Spending.EXPORTS,
                null,
                left);
    }

    /** The GUID of a spawned subobject's class; 0 for any other block. */
    private long classGuid(Channel channel, ContentBlock block) {
        GuidMap<Long> known = channel.subobjectClasses;
        if (block.classGuid() == 0 || channel.actor == null) {
            Long earlier = known == null ? null : known.get(block.subobject().guid());
            return earlier == null ? block.classGuid() : earlier;
        }
        if (known == null || known.size() > MAX_SUBOBJECTS) {
            forgetSubobjects(channel);
            known = new GuidMap<>();
            channel.subobjectClasses = known;
        }
        subobjects += known.put(block.subobject().guid(), block.classGuid()) ? 1 : 0;
        return block.classGuid();
    }

    private void forgetSubobjects(Channel channel) {
        subobjects -= channel.subobjectClasses == null ? 0 : channel.subobjectClasses.size();
        channel.subobjectClasses = null;
    }

    private void begin(int index, Arrival arrival, boolean openingSeen, @Nullable Spawn spawn, boolean controller) {
        Channel channel = channel(index);
        end(channel);
        Schema schema = classes.schemas.apply(connection);
        ObjectClass type = ObjectClass.of(
                spawn == null ? 0 : spawn.actor(), spawn == null ? 0 : spawn.archetype(), connection.objects(), schema);
        actors++;
        Actor actor = new Actor(connection.nextActorId(), index, arrival, openingSeen, spawn, type.className());
        channel.actor = actor;
        channel.holesAtOpen = link.holes();
        lifetimes.opened(actor);
        if (arrival.direction().fromServer()) {
            connection.login().noteActor();
        }
        ReplicatedObject object =
                new ReplicatedObject(actor, 0, type.className(), type.objectName(), null, type.declaration());
        channel.itself = null;
        channel.subobject = null;
        for (BlockReader reader : readers) {
            reader.opened(object, controller, schema);
        }
        listener.actorOpened(connection, actor);
        if (events.areWanted()) {
            connection.noteSpawned(actor);
        }
    }

    private void end(Channel channel) {
        Actor actor = channel.actor;
        if (actor != null) {
            lifetimes.ended(actor, connection.gaps());
            for (BlockReader reader : readers) {
                reader.closed(actor);
            }
            listener.actorEnded(connection, actor);
            forgetSubobjects(channel);
            channel.actor = null;
            channel.itself = null;
            channel.subobject = null;
            channel.holesAtClose = link.holes();
        }
    }

    @Override
    public Map<Integer, Spawn> openActors() {
        Map<Integer, Spawn> open = new LinkedHashMap<>();
        for (Channel channel : inOrderOfOpening()) {
            Spawn spawn = channel.actor == null ? null : channel.actor.spawn();
            if (channel.actor != null && spawn != null) {
                open.put(channel.actor.channel(), spawn);
            }
        }
        return open;
    }

    @Override
    public void restore(Arrival arrival, int channel, Spawn spawn) {
        begin(channel, arrival, false, spawn, false);
    }

    private List<Channel> inOrderOfOpening() {
        List<Channel> all = channels.values();
        all.sort(Comparator.comparingInt(channel -> channel.actor == null ? 0 : channel.actor.id()));
        return all;
    }

    @Override
    public void flush() {
        wire.flush();
    }

    @Override
    public void finish() {
        wire.finish();
        inOrderOfOpening().forEach(this::end);
    }
}
