package dev.unbunch.replication;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.iris.Attachment;
import dev.unbunch.iris.Batch;
import dev.unbunch.iris.BatchObject;
import dev.unbunch.iris.Blob;
import dev.unbunch.iris.Entry;
import dev.unbunch.iris.IrisBunch;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.iris.PartAssembly;
import dev.unbunch.iris.Reference;
import dev.unbunch.iris.Token;
import dev.unbunch.layout.ObjectClass;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.Damage;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.Fault;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.session.SessionListener;
import dev.unbunch.session.Spending;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Replication by Iris. It follows the batches of the DataStream channel, as far as each can be read without its class's layout. */
final class IrisObjects implements ReplicationFormat {
    private final Connection connection;
    private final SessionListener listener;
    private final ClassSources classes;
    private final boolean updates;
    private final boolean spending;
    private final IrisLayouts layouts = new IrisLayouts();
    private final IrisPaths paths;
    private final IrisCalls calls;
    private final IrisRoots roots;
    private final RecentAttachments recent = new RecentAttachments();
    private final Map<Direction, Parts> parts = new EnumMap<>(Direction.class);

    /** Set for each bunch: where it came, its layout, and how many of its bits have not been given to a cause. */
    private Arrival arrival = new Arrival(Direction.SERVER_TO_CLIENT, 0, 0, 0);

    private IrisLayout layout = IrisLayout.V5_6;
    private boolean objectSizes;
    private long unspent;

    /** One direction's waiting parts, whose bits are given to their object once that is whole. */
    private static final class Parts {
        final PartAssembly assembly = new PartAssembly();
        long bits;
    }

    IrisObjects(ReplicationLink link, ClassSources classes) {
        this.classes = classes;
        connection = link.connection();
        listener = link.listener();
        updates = listener.wantsUpdates();
        spending = listener.wantsSpending();
        paths = new IrisPaths(connection, listener);
        calls = new IrisCalls(connection, classes);
        roots = new IrisRoots(connection, listener, classes, calls);
    }

    @Override
    public void receive(Arrival at, Bunch bunch) {
        arrival = at;
        unspent = bunch.payload().length();
        boolean settled = layouts.isSettled();
        IrisBunch content = bunch.payload().isEmpty() ? null : layouts.read(bunch.payload());
        connection
                .counts(at)
                .add(
                        Counter.IRIS_EXACT_BUNCHES,
                        content != null || bunch.payload().isEmpty() ? 1 : 0);
        IrisLayout shown = layouts.layout();
        if (!settled && layouts.isSettled()) {
            keepReleases();
        }
        connection.noteIris(shown, content != null && content.hasObjectSizes());
        listener.irisBunch(connection, at, bunch, content);
        if (content != null) {
            layout = content.layout();
            objectSizes = content.hasObjectSizes();
            content.tokens().forEach(token -> paths.text(token, at, layout));
            follow(content.entries());
        } else if (settled && !bunch.payload().isEmpty()) {
            damage(bunch.channel(), layouts.failure());
        }
        spend(null, content == null && settled ? Spending.DAMAGED : Spending.IRIS, null, unspent);
    }

    /** It cannot be taken back, so a few bunches that fit by chance must not do it. */
    private void keepReleases() {
        IrisLayout shown = layouts.layout();
        if (shown != null) {
            connection.tracker().keepReleases(shown.releases());
        }
    }

    private void damage(int channel, WireException e) {
        connection.counts(arrival).increment(Counter.DAMAGED_BUNCHES);
        listener.damage(connection, new Damage(arrival, Fault.Unreadable.IRIS, channel, e.bitOffset(), e.reason()));
    }

    private void spend(@Nullable Actor actor, Spending purpose, @Nullable String subobject, long bits) {
        unspent -= bits;
        if (spending && bits != 0) {
            listener.spent(connection, arrival, actor, purpose, subobject, (int) bits);
        }
    }

    private void follow(List<Entry> entries) {
        for (Entry entry : entries) {
            if (entry instanceof Batch batch) {
                follow(batch);
            } else if (entry instanceof Entry.Removal removal) {
                paths.register(removal.actor(), arrival, layout);
                roots.destroy(removal.actor().handle(), CloseReason.DESTROYED, arrival, layout);
            } else if (entry instanceof Entry.Destroy destroy && destroy.root() == 0) {
                roots.destroy(
                        destroy.handle(),
                        destroy.instance() ? CloseReason.DESTROYED : CloseReason.RELEVANCY,
                        arrival,
                        layout);
            } else if (entry instanceof Entry.Destroy destroy) {
                IrisRoots.Root root = roots.find(destroy.root(), null, arrival, layout);
                if (root != null) {
                    report(
                            objectOf(root, Reference.to(destroy.handle())),
                            false,
                            true,
                            Bits.EMPTY,
                            ObjectUpdate.Reading.EMPTY);
                }
            }
        }
    }

    private void follow(Batch batch) {
        connection.counts(arrival).increment(Counter.IRIS_BATCHES);
        if (batch.exports() != null) {
            paths.register(batch.exports(), arrival, layout);
        }
        BatchObject own = batch.objects().isEmpty() || batch.objects().get(0).handle() != batch.handle()
                ? null
                : batch.objects().get(0);
        IrisRoots.Root root = roots.find(batch.handle(), own == null ? null : own.creation(), arrival, layout);
        Actor actor = root == null ? null : root.actor;
        spend(actor, Spending.EXPORTS, null, batch.exportBits());
        long left = (long) batch.bits() - batch.exportBits();
        long payload = left;
        for (BatchObject object : batch.objects()) {
            if (root != null && object.creation() != null) {
                roots.noteSubobject(root, object.handle(), object.creation());
            }
            ReplicatedObject target =
                    objectOf(root, Reference.to(object.handle() == batch.handle() ? 0 : object.handle()));
            Bits state = object.state();
            // With no sizes, a subobject's state runs on over all the later ones, so only the actor can answer for it.
            ReplicatedObject charged = state == null || objectSizes ? target : objectOf(root, Reference.NONE);
            if (state != null) {
                report(charged, false, false, state, ObjectUpdate.Reading.OPAQUE);
            }
            if (target.subobject() != 0
                    && (object.endFlags() & (BatchObject.DESTROYED | BatchObject.REPLICATION_ENDS)) != 0) {
                report(target, false, true, Bits.EMPTY, ObjectUpdate.Reading.EMPTY);
            }
            long elsewhere = 0;
            for (Attachment attachment : object.attachments()) {
                elsewhere += follow(attachment, object.handle(), root, target);
            }
            payload -= elsewhere;
            left -= elsewhere;
            if (batch.handle() != 0) {
                String subobject = charged.subobject() == 0 ? null : Objects.toString(charged.label(), "(unknown)");
                spend(actor, Spending.SPAWN, subobject, object.creationBits());
                spend(actor, Spending.PAYLOAD, subobject, object.bits() - object.creationBits() - elsewhere);
                left -= object.bits() - elsewhere;
            }
        }
        if (batch.handle() != 0) {
            spend(actor, Spending.PAYLOAD, null, left);
            count(actor, payload);
        }
        if (own != null && own.endFlags() != 0) {
            roots.destroy(batch.handle(), reasonOf(own.endFlags()), arrival, layout);
        }
    }

    private static CloseReason reasonOf(int endFlags) {
        return (endFlags & BatchObject.TORN_OFF) != 0
                ? CloseReason.TEAR_OFF
                : (endFlags & BatchObject.DESTROYED) != 0 ? CloseReason.DESTROYED : CloseReason.RELEVANCY;
    }

    private void count(@Nullable Actor actor, long bits) {
        if (actor != null) {
            actor.count(arrival, (int) bits, connection.window());
            listener.irisBatch(connection, arrival, actor);
        }
    }

    /** Returns how many of its bits it has taken away from the object that it came with. */
    private long follow(Attachment attachment, long owner, IrisRoots.@Nullable Root root, ReplicatedObject target) {
        Blob blob = attachment.blob();
        if (blob instanceof Blob.Call call && !recent.isRepeat(owner, attachment.index(), call, arrival)) {
            call(call, root, target, owner == 0 ? attachment.bits() : 0);
            return owner == 0 ? attachment.bits() : 0;
        } else if (blob instanceof Blob.HugeObject object) {
            follow(object.entries());
            return attachment.bits();
        } else if (blob instanceof Blob.Part part) {
            Parts waiting = parts.computeIfAbsent(arrival.direction(), unused -> new Parts());
            if (!waiting.assembly.knows(owner, part)) {
                join(waiting, part, owner, root, target);
                return part.piece().length();
            }
        } else if (!(blob instanceof Blob.Call)) {
            return 0;
        }
        spend(null, Spending.RESEND, null, attachment.bits());
        return attachment.bits();
    }

    private void join(
            Parts waiting, Blob.Part part, long owner, IrisRoots.@Nullable Root root, ReplicatedObject target) {
        unspent -= part.piece().length();
        waiting.bits += part.piece().length();
        PartAssembly.Whole whole = waiting.assembly.add(owner, part);
        if (whole == null) {
            return;
        }
        Bits bits = whole.bits();
        unspent += bits.length();
        waiting.bits -= bits.length();
        connection.counts(arrival).increment(Counter.PARTIALS_MERGED);
        try {
            Blob blob = Blob.readJoined(new BitReader(bits), whole.kind(), owner == 0, layout);
            listener.irisJoined(connection, arrival, whole, layout);
            if (blob instanceof Blob.Call call) {
                call(call, root, target, bits.length());
            } else if (blob instanceof Blob.HugeObject object) {
                follow(object.entries());
            }
        } catch (WireException e) {
            damage(ChannelType.DATA_STREAM_INDEX, e);
            spend(null, Spending.DAMAGED, null, bits.length());
        }
    }

    /** {@code bits} are those that no batch of the called object accounts for. */
    private void call(Blob.Call call, IrisRoots.@Nullable Root carrier, ReplicatedObject carried, int bits) {
        Reference named = call.root();
        IrisRoots.Root root = named == null ? carrier : roots.find(named.handle(), null, arrival, layout);
        ReplicatedObject target =
                named == null && call.target().equals(Reference.NONE) ? carried : objectOf(root, call.target());
        MemberValue member = calls.name(
                call,
                target,
                root != null && root.controller && target.subobject() == 0 && target.equals(root.object),
                arrival.direction(),
                layout);
        int known = call.sent().length();
        boolean exact = member.value() != null;
        connection.counts(arrival).add(Counter.READ_BITS, exact ? known : 0);
        report(
                target,
                call.kind().reliable(),
                false,
                call.sent(),
                new ObjectUpdate.Reading(
                        exact ? DecodedBlock.Depth.EXACT : DecodedBlock.Depth.PARTIAL,
                        known,
                        exact ? known : 0,
                        -1,
                        null,
                        List.of(),
                        List.of(member)));
        if (bits > 0) {
            spend(
                    target.actor(),
                    Spending.PAYLOAD,
                    target.subobject() == 0 ? null : Objects.toString(target.label(), "(unknown)"),
                    bits);
            count(target.actor(), bits);
        }
    }

    /** The root itself, or one of its subobjects. */
    private ReplicatedObject objectOf(IrisRoots.@Nullable Root root, Reference target) {
        Token unassigned = target.name();
        boolean itself = unassigned == null
                && (target.handle() == 0
                        || (root != null
                                && target.handle()
                                        == requireNonNull(root.actor.spawn()).actor()));
        if (root != null && itself) {
            return root.object;
        }
        Actor actor = root == null ? null : root.actor;
        if (unassigned != null) {
            return new ReplicatedObject(
                    actor, ObjectRef.UNASSIGNED, null, paths.text(unassigned, arrival, layout), null);
        }
        ObjectClass type = ObjectClass.ofSubobject(
                target.handle(),
                null,
                actor == null ? null : actor.spawn(),
                root == null ? 0 : root.subobjectClasses.getOrDefault(target.handle(), 0L),
                connection.objects(),
                classes.schemas.apply(connection));
        ReplicatedObject object = new ReplicatedObject(
                actor, target.handle(), type.className(), type.objectName(), null, type.declaration());
        return updates ? object.descendingFrom(calls.ancestorOf(object, layout)) : object;
    }

    private void report(
            ReplicatedObject object, boolean reliable, boolean removed, Bits payload, ObjectUpdate.Reading reading) {
        Counts counts = connection.counts(arrival);
        counts.increment(Counter.CONTENT_BLOCKS);
        counts.add(Counter.PAYLOAD_BITS, payload.length());
        counts.add(Counter.EXACT_BLOCKS, reading.depth() == DecodedBlock.Depth.EXACT ? 1 : 0);
        if (updates) {
            ObjectUpdate update = new ObjectUpdate(
                    arrival,
                    object,
                    reliable,
                    removed,
                    payload,
                    reading.depth() == DecodedBlock.Depth.OPAQUE,
                    -1,
                    reading);
            listener.updated(connection, update);
            reading.calls().forEach(call -> listener.called(connection, update, call));
        }
    }

    /** A ring's next file cannot take these over, since it knows actors by their channels. */
    @Override
    public Map<Integer, Spawn> openActors() {
        return Map.of();
    }

    @Override
    public void restore(Arrival at, int channel, Spawn spawn) {
        throw new UnsupportedOperationException("Iris has no actor channels");
    }

    @Override
    public long weight() {
        return paths.weight()
                + roots.weight()
                + parts.values().stream()
                        .mapToLong(waiting -> waiting.assembly.weight())
                        .sum();
    }

    @Override
    public void flush() {}

    @Override
    public void finish() {
        keepReleases();
        parts.forEach((direction, waiting) -> {
            arrival = new Arrival(direction, arrival.number(), arrival.time(), arrival.sequence());
            for (long left = waiting.bits; left > 0; left -= Integer.MAX_VALUE) {
                spend(null, Spending.IRIS, null, Math.min(left, Integer.MAX_VALUE));
            }
        });
        roots.finish();
    }
}
