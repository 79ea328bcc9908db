package dev.unbunch.replication;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.profile.Gate;
import dev.unbunch.recorded.NamedForm;
import dev.unbunch.recorded.NamedValues;
import dev.unbunch.recorded.PossibleClasses;
import dev.unbunch.recorded.RecordedClasses;
import dev.unbunch.recorded.RecordedFields;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.Fallback;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.stock.Ancestry;
import dev.unbunch.stock.SeenBlock;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads content blocks in the form of the engine's recordings, where every value has a size and most a name. */
final class RecordedBlocks implements BlockReader {
    /** A value takes two bytes at least, and a hundred times that once it is read. */
    private static final int MAX_BLOCK_BYTES = 512 << 10;

    private final Connection connection;
    private final FieldExports exports;
    private final NamedValues values;
    private final BlockEvents events;
    private final RecordedClasses classes;

    /** What the blocks of each open actor have shown it to descend from. */
    private final IdentityHashMap<Actor, String> ancestors = new IdentityHashMap<>();

    RecordedBlocks(Connection connection, NamedValues values, BlockEvents events) {
        this.events = events;
        this.connection = connection;
        exports = values.exports();
        this.values = values;
        classes = values.classes();
    }

    @Override
    public void opened(ReplicatedObject object, boolean controller, Schema schema) {
        if (controller && object.actor() != null) {
            ancestors.put(object.actor(), "PlayerController");
        }
    }

    @Override
    public void closed(Actor actor) {
        String shown = ancestors.remove(actor);
        if (actor.spawn() != null) {
            String exported = actor.className() == null
                    ? null
                    : classes.of(actor.className()).ancestor();
            actor.noteAncestor(classes.nearer(classes.nearer(StockClasses.ACTOR, shown), exported));
        }
    }

    @Override
    public void read(SeenBlock received, Schema schema) {
        Bits payload = received.block.payload();
        Counts counts = connection.counts(received.arrival);
        counts.add(Counter.PAYLOAD_BITS, payload.length());
        if (payload.isEmpty() && received.object.subobject() != 0 && !events.areWanted()) {
            return;
        } else if (connection.profile().has(Gate.SCRAMBLED_BLOCKS) || payload.isEmpty()) {
            ReplicatedObject object = received.object;
            events.report(
                    received,
                    object.descendingFrom(ancestorOf(object, find(received, object, List.of(), false))),
                    -1,
                    payload.isEmpty() ? ObjectUpdate.Reading.EMPTY : ObjectUpdate.Reading.OPAQUE);
            return;
        }
        ReplicatedObject object = withRecordedClass(received.object);
        BitReader in = new BitReader(payload);
        List<NamedForm.Entry> properties = List.of();
        int known = 0;
        boolean framed = true;
        try {
            if (in.remaining() > MAX_BLOCK_BYTES * Byte.SIZE) {
                throw in.error("the block is too large");
            }
            if (received.block.hasProperties()) {
                properties = NamedForm.readProperties(in);
                counts.add(Counter.PROPERTY_UPDATES, properties.size());
            }
            known = in.position();
        } catch (WireException e) {
            values.noteUnframed();
            framed = false;
        }
        boolean hasFields = framed && in.hasRemaining();
        RecordedClasses.Finding found = find(received, object, properties, hasFields);
        List<RecordedFields.Sent> fields = hasFields ? readFields(object, found.netCaches(), in.rest()) : List.of();
        ObjectUpdate.Reading reading =
                describe(received, found.classes(), properties, fields, fields.isEmpty() ? known : payload.length());
        counts.add(Counter.READ_BITS, reading.readBits());
        // A recording writes each handle as one more, since 0 ends the list.
        events.report(received, object.descendingFrom(ancestorOf(object, found)), received.firstNumber() - 1, reading);
    }

    /** Empty if they cannot be framed. */
    private List<RecordedFields.Sent> readFields(
            ReplicatedObject object, List<FieldExports.Group> netCaches, Bits rest) {
        if (object.className() == null || netCaches.isEmpty()) {
            return RecordedFields.ofAny(netCaches, rest);
        }
        try {
            return RecordedFields.of(netCaches.get(0), rest);
        } catch (WireException e) {
            values.noteUnframed();
            return List.of();
        }
    }

    private RecordedClasses.Finding find(
            SeenBlock received, ReplicatedObject object, List<NamedForm.Entry> properties, boolean hasFields) {
        if (object.className() != null) {
            return classes.of(object.className());
        }
        boolean isActor = received.block.target() == ContentBlock.Target.ACTOR;
        Spawn spawn = object.actor() == null ? null : object.actor().spawn();
        long guid = !isActor ? object.subobject() : spawn == null ? 0 : spawn.actor();
        // Only the engine is sure to have exported the class of everything that it recorded.
        if (guid <= ObjectRef.UNASSIGNED
                || requireNonNull(connection.recording()).provenance() != null) {
            return RecordedClasses.Finding.NOTHING;
        }
        String suggested = Ancestry.byName(object, isActor);
        RecordedClasses.Finding found = classes.search(guid, isActor, suggested, properties, hasFields);
        FieldExports.Field foreign = found.contradiction();
        if (suggested != null && foreign != null) {
            connection
                    .classNotes()
                    .noteFallback(new Fallback(
                            suggested,
                            requireNonNull(object.label()),
                            isActor ? classes.nearer(StockClasses.ACTOR, found.ancestor()) : found.ancestor(),
                            received.arrival.number(),
                            "handle " + foreign.handle() + " is exported as " + foreign.name()));
        }
        return found;
    }

    /** An actor's is also kept for its end. */
    private @Nullable String ancestorOf(ReplicatedObject object, RecordedClasses.Finding found) {
        Actor actor = object.actor();
        if (object.subobject() != 0 || actor == null) {
            return found.ancestor();
        }
        String before = found.contradiction() == null ? ancestors.get(actor) : null;
        String ancestor = classes.nearer(before == null ? StockClasses.ACTOR : before, found.ancestor());
        ancestors.put(actor, ancestor);
        return ancestor;
    }

    /** A recording of unbunch exports a group under the name of each object whose class the wire does not send. */
    private ReplicatedObject withRecordedClass(ReplicatedObject object) {
        String name = object.objectName();
        boolean named = name != null
                && requireNonNull(connection.recording()).provenance() != null
                && exports.properties(name) != null;
        return named ? new ReplicatedObject(object.actor(), object.subobject(), name, name, null) : object;
    }

    private ObjectUpdate.Reading describe(
            SeenBlock received,
            PossibleClasses owner,
            List<NamedForm.Entry> entries,
            List<RecordedFields.Sent> fields,
            int known) {
        NamedValues.Context context = new NamedValues.Context(received.spawn(), received.justSpawned());
        List<MemberValue> properties = new ArrayList<>(entries.size());
        List<MemberValue> calls = new ArrayList<>(0);
        int unread = 0;
        int valued = 0;
        for (NamedForm.Entry entry : entries) {
            MemberValue property = member(entry, values.property(owner, entry, context), false);
            properties.add(property);
            unread += unreadBits(
                    property, NamedForm.headerBits(entry.handle(), entry.bits().length()));
            valued += property.value() == null ? 0 : 1;
        }
        // The bit before a list and its end are read with any of its values.
        unread += valued == 0 && !entries.isEmpty() ? 1 + Byte.SIZE : 0;
        for (RecordedFields.Sent sent : fields) {
            FieldExports.Field field = sent.field();
            NamedForm.Entry entry = sent.entry();
            MemberValue member;
            if (field == null || values.isFunction(field)) {
                member = new MemberValue(
                        entry.handle(),
                        field == null ? null : field.name(),
                        null,
                        entry.bits(),
                        field == null ? null : values.parameters(field.name(), entry.bits(), context),
                        false,
                        false);
                calls.add(member);
            } else {
                member = member(entry, values.customDelta(owner, field, entry.bits(), context), true);
                properties.add(member);
            }
            unread += unreadBits(member, sent.headerBits());
            valued += member.value() == null ? 0 : 1;
        }
        boolean exact =
                known == received.block.payload().length() && valued == entries.size() + fields.size() && unread == 0;
        return new ObjectUpdate.Reading(
                exact ? DecodedBlock.Depth.EXACT : known > 0 ? DecodedBlock.Depth.PARTIAL : DecodedBlock.Depth.OPAQUE,
                known,
                known - unread,
                -1,
                null,
                properties,
                calls);
    }

    private static MemberValue member(NamedForm.Entry entry, NamedValues.Typed typed, boolean customDelta) {
        return new MemberValue(
                entry.handle(), typed.name(), typed.type(), entry.bits(), typed.value(), typed.guessed(), customDelta);
    }

    private static int unreadBits(MemberValue member, int headerBits) {
        return member.value() == null ? headerBits + member.bits().length() : NamedForm.unreadBits(member.value());
    }
}
