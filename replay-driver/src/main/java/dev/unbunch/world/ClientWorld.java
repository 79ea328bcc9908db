package dev.unbunch.world;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.BlockContent;
import dev.unbunch.layout.ObjectClass;
import dev.unbunch.net.Direction;
import dev.unbunch.schema.Rpc;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The actors that a client has been sent. */
public final class ClientWorld {
    /** Runs a client or multicast RPC. */
    public interface Calls {
        void run(ClientActor actor, String rpc, Struct arguments);
    }

    private final Catalog catalog;
    private final Map<Long, ClientActor> actors = new LinkedHashMap<>();
    private final Map<Integer, ClientActor> channels = new HashMap<>();

    public ClientWorld(Catalog catalog) {
        this.catalog = catalog;
    }

    public Collection<ClientActor> actors() {
        return Collections.unmodifiableCollection(actors.values());
    }

    public @Nullable ClientActor actor(long guid) {
        return actors.get(guid);
    }

    public void receive(NetConnection connection, Bunch bunch, Calls calls) {
        try {
            apply(connection, bunch, calls);
        } catch (WireException e) {
            connection.close("ObjectReplicatorReceivedBunchFail");
        }
    }

    private void apply(NetConnection connection, Bunch bunch, Calls calls) {
        GuidCache names = connection.objects();
        Spawn identity = bunch.opens() ? ActorBunch.readIdentity(bunch, names) : null;
        if (identity != null && identity.archetype() == 0 && bunch.closes()) {
            actors.remove(identity.actor());
            return;
        }
        BlockCodec codec = identity == null
                ? null
                : catalog.codec(ObjectClass.of(identity.actor(), identity.archetype(), names, catalog.schema())
                        .className());
        if (identity != null && codec == null) {
            connection.send(ControlMessage.of(MessageType.ACTOR_CHANNEL_FAILURE, bunch.channel()));
            return;
        }
        int classBytes = codec == null ? 0 : catalog.classBytes(codec.layout().name());
        ActorBunch content = ActorBunch.read(
                new BitReader(bunch.payload()),
                bunch,
                Direction.SERVER_TO_CLIENT,
                catalog.profile(),
                classBytes,
                names);
        Spawn spawn = content.spawn();
        if (spawn != null && codec != null) {
            // An opening holds the whole state, so whatever was kept of the actor starts afresh.
            ClientActor opened = new ClientActor(
                    spawn.actor(), codec, requireNonNull(spawn.transform()).location());
            actors.put(spawn.actor(), opened);
            opened.channel = bunch.channel();
            channels.put(bunch.channel(), opened);
        }
        ClientActor actor = channels.get(bunch.channel());
        if (actor == null) {
            return;
        }
        content.blocks().forEach(block -> apply(actor, block, names, calls));
        if (bunch.closes()) {
            channels.remove(bunch.channel());
            actor.channel = -1;
            if (!CloseReason.DORMANCY.equals(bunch.closeReason())) {
                // Only this copy: a resent close can come after the actor has been opened again on another channel.
                actors.remove(actor.guid(), actor);
            }
        }
    }

    private void apply(ClientActor actor, ContentBlock block, GuidCache names, Calls calls) {
        long guid = block.subobject().guid();
        if (block.target() == ContentBlock.Target.DELETED_SUBOBJECT) {
            actor.subobjects.remove(guid);
            return;
        }
        BlockCodec codec = guid == 0
                ? actor.codec
                : catalog.codec(ObjectClass.of(block, null, block.classGuid(), names, catalog.schema())
                        .className());
        if (codec == null) {
            return;
        }
        ObjectState target =
                guid == 0 ? actor : actor.subobjects.computeIfAbsent(guid, unused -> new ObjectState(guid, codec));
        BlockContent content = target.codec.read(block);
        if (content.properties() != null) {
            content.properties().parts().forEach(part -> target.set(part.handle(), part.value()));
        }
        for (BlockContent.Sent field : content.fields()) {
            if (field.value() instanceof Struct arguments) {
                calls.run(actor, field.name(), arguments);
            }
        }
    }

    /** Calls a server RPC, if the actor has a channel. */
    public void call(NetConnection connection, ClientActor actor, String name, Value... arguments) {
        if (!actor.isDormant()) {
            Rpc rpc = requireNonNull(actor.layout().rpc(name), name);
            Bits payload = actor.codec.write(BlockContent.call(name, arguments));
            Bits content = new ActorBunch(List.of(), null, Bits.EMPTY, List.of(ContentBlock.ofActor(false, payload)))
                    .toBits(Direction.CLIENT_TO_SERVER, catalog.profile());
            connection.send(Bunch.of(actor.channel, ChannelType.ACTOR, rpc.reliable() ? Bunch.RELIABLE : 0, content));
        }
    }
}
