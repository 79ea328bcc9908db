package dev.unbunch.world;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.codec.Slot;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.layout.BlockContent;
import dev.unbunch.net.Direction;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Rpc;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The server's record of what one client has of one actor. */
final class ActorChannel {
    /** As in the engine, further unreliable calls between two updates of an actor are dropped. */
    private static final int MAX_UNRELIABLE_CALLS = 2;

    final ServerActor actor;
    private final NetConnection connection;
    private final Catalog catalog;
    private final int index;

    /** By object, the value last sent for each handle; null where it was lost and must be sent again. */
    private final Map<ObjectState, @Nullable Value[]> sent = new HashMap<>();

    private boolean openAcknowledged;
    private int updatesInFlight;
    private int wakesSent;
    private int callsSinceUpdate;
    long lastRelevant;

    ActorChannel(ServerActor actor, NetConnection connection, Catalog catalog, int index) {
        this.actor = actor;
        this.connection = connection;
        this.catalog = catalog;
        this.index = index;
        wakesSent = actor.wakes();
    }

    int index() {
        return index;
    }

    /** Sends the spawn record and the state. An export is repeated until the client is known to have it. */
    void open(Set<Long> exportsAcknowledged) {
        List<ObjectRef> exports = Stream.of(
                        Stream.of(actor.archetype),
                        actor.subobjects.stream().map(ServerActor.Subobject::export),
                        actor.referenced.stream())
                .flatMap(some -> some)
                .filter(export -> !exportsAcknowledged.contains(export.guid()))
                .toList();
        Spawn spawn = new Spawn(actor.guid(), actor.archetype.guid(), 0, Spawn.Transform.at(actor.location()));
        Bits classBytes = Bits.of(new byte[catalog.classBytes(actor.layout().name())]);
        ActorBunch content = new ActorBunch(List.of(), spawn, classBytes, changedBlocks(true, new ArrayList<>()));
        connection.send(bunch(content, Bunch.RELIABLE), exports, delivered -> {
            openAcknowledged = true;
            exports.stream()
                    .map(ObjectRef::guid)
                    .filter(guid -> !ObjectRef.isDynamic(guid))
                    .forEach(exportsAcknowledged::add);
        });
    }

    /** Sends what has changed, unreliably. Nothing goes before the opening has arrived, as the client would drop it. */
    void update() {
        if (!openAcknowledged) {
            return;
        }
        wakesSent = actor.wakes();
        callsSinceUpdate = 0;
        List<Runnable> onLoss = new ArrayList<>();
        List<ContentBlock> blocks = changedBlocks(false, onLoss);
        if (!blocks.isEmpty()) {
            updatesInFlight++;
            connection.send(bunch(new ActorBunch(List.of(), null, Bits.EMPTY, blocks), 0), List.of(), delivered -> {
                updatesInFlight--;
                if (!delivered) {
                    onLoss.forEach(Runnable::run);
                }
            });
        }
    }

    /** Right after an update: whether the client is known to have everything. */
    boolean isSettled() {
        return openAcknowledged && updatesInFlight == 0 && wakesSent == actor.wakes();
    }

    void call(Rpc rpc, Value... arguments) {
        if (rpc.reliable()
                || (openAcknowledged && !connection.isSaturated() && ++callsSinceUpdate <= MAX_UNRELIABLE_CALLS)) {
            Bits payload = actor.codec.write(BlockContent.call(rpc.name(), arguments));
            connection.send(bunch(
                    new ActorBunch(List.of(), null, Bits.EMPTY, List.of(ContentBlock.ofActor(false, payload))),
                    rpc.reliable() ? Bunch.RELIABLE : 0));
        }
    }

    void close(CloseReason reason) {
        connection.send(
                Bunch.of(index, ChannelType.ACTOR, Bunch.RELIABLE, Bits.EMPTY).closing(reason));
    }

    private Bunch bunch(ActorBunch content, int flags) {
        return Bunch.of(
                index,
                ChannelType.ACTOR,
                flags | content.bunchFlags(),
                content.toBits(Direction.SERVER_TO_CLIENT, catalog.profile()));
    }

    private List<ContentBlock> changedBlocks(boolean initial, List<Runnable> onLoss) {
        List<ContentBlock> blocks = new ArrayList<>();
        Bits own = changes(actor, initial, onLoss);
        if (own != null) {
            blocks.add(ContentBlock.ofActor(true, own));
        }
        for (ServerActor.Subobject subobject : actor.subobjects) {
            Bits payload = changes(subobject.state(), initial, onLoss);
            long guid = subobject.state().guid();
            if (payload != null) {
                blocks.add(
                        subobject.stablyNamed()
                                ? ContentBlock.ofNamed(guid, true, payload)
                                : ContentBlock.ofSpawned(
                                        guid, subobject.export().guid(), true, payload));
            }
        }
        return blocks;
    }

    private @Nullable Bits changes(ObjectState object, boolean initial, List<Runnable> onLoss) {
        List<Slot> handles = object.layout().handles();
        @Nullable
        Value[] last = sent.computeIfAbsent(
                object, unused -> handles.stream().map(Slot::zero).toArray(Value[]::new));
        boolean owner = actor.owner() == connection;
        List<Struct.Part> changed = new ArrayList<>();
        for (int i = 0; i < handles.size(); i++) {
            Member member = handles.get(i).member();
            boolean wanted = switch (member.condition()) {
                case NONE -> true;
                case INITIAL_ONLY -> initial;
                case OWNER_ONLY -> owner;
                case SKIP_OWNER -> !owner;
            };
            Value value = owner && member.name().equals("RemoteRole")
                    ? ObjectState.role(ClassSchema.AUTONOMOUS_PROXY)
                    : object.get(i + 1);
            if (wanted && !value.equals(last[i])) {
                last[i] = value;
                changed.add(new Struct.Part(i + 1, member.name(), value));
            }
        }
        onLoss.add(() -> changed.forEach(part -> last[part.handle() - 1] = null));
        return changed.isEmpty() && !initial
                ? null
                : object.codec.write(new BlockContent(new Struct(changed), List.of()));
    }
}
