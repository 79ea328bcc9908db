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
import dev.unbunch.value.Value;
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
        known = fields.isEmpty() ? known : payload.length();
        Tally tally = new Tally(received, found.classes(), properties, fields);
        counts.add(Counter.READ_BITS, known - tally.unread);
        String ancestor = ancestorOf(object, found);
        if (events.areWanted()) {
            // A recording writes each handle as one more, since 0 ends the list.
            events.report(
                    received,
                    object.descendingFrom(ancestor),
                    received.firstNumber() - 1,
                    tally.reading(known, payload.length()));
        }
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
        String before = ancestors.get(actor);
        String ancestor = classes.nearer(
                before == null || found.contradiction() != null ? StockClasses.ACTOR : before, found.ancestor());
        if (!ancestor.equals(before)) {
            ancestors.put(actor, ancestor);
        }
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

    /** Reads the members of one block, and counts the bits that get no value. It lists them only for a listener. */
    private final class Tally {
        private final PossibleClasses owner;
        private final NamedValues.Context context;
        private final List<MemberValue> properties = events.areWanted() ? new ArrayList<>() : List.of();
        private final List<MemberValue> calls = events.areWanted() ? new ArrayList<>() : List.of();
        private int unread;
        private int withoutValue;

        Tally(
                SeenBlock received,
                PossibleClasses owner,
                List<NamedForm.Entry> entries,
                List<RecordedFields.Sent> fields) {
            this.owner = owner;
            context = new NamedValues.Context(received.spawn(), received.justSpawned());
            for (int i = 0; i < entries.size(); i++) {
                add(entries.get(i));
            }
            // The bit before a list and its end are read with any of its values.
            unread += withoutValue == entries.size() && !entries.isEmpty() ? 1 + Byte.SIZE : 0;
            for (int i = 0; i < fields.size(); i++) {
                add(fields.get(i));
            }
        }

        private void add(NamedForm.Entry entry) {
            int inside = events.areWanted()
                    ? list(properties, entry, values.property(owner, entry, context), false)
                    : values.unreadBits(owner, entry, context);
            count(
                    entry,
                    inside,
                    inside < 0
                            ? NamedForm.headerBits(entry.handle(), entry.bits().length())
                            : 0);
        }

        private void add(RecordedFields.Sent sent) {
            FieldExports.Field field = sent.field();
            NamedForm.Entry entry = sent.entry();
            int inside;
            if (field == null) {
                inside = list(calls, entry, NamedValues.Typed.UNKNOWN, false);
            } else if (values.isFunction(field)) {
                Value parameters = values.parameters(field.name(), entry.bits(), context);
                inside = list(calls, entry, new NamedValues.Typed(field.name(), null, parameters, false), false);
            } else {
                inside = list(properties, entry, values.customDelta(owner, field, entry.bits(), context), true);
            }
            count(entry, inside, sent.headerBits());
        }

        /** Returns what {@link NamedValues#unreadBits} would. */
        private int list(
                List<MemberValue> members, NamedForm.Entry entry, NamedValues.Typed typed, boolean customDelta) {
            Value value = typed.value();
            if (events.areWanted()) {
                members.add(new MemberValue(
                        entry.handle(), typed.name(), typed.type(), entry.bits(), value, typed.guessed(), customDelta));
            }
            return value == null ? -1 : NamedForm.unreadBits(value);
        }

        private void count(NamedForm.Entry entry, int unreadInside, int headerBits) {
            unread += unreadInside < 0 ? headerBits + entry.bits().length() : unreadInside;
            withoutValue += unreadInside < 0 ? 1 : 0;
        }

        ObjectUpdate.Reading reading(int known, int length) {
            boolean exact = known == length && withoutValue == 0 && unread == 0;
            return new ObjectUpdate.Reading(
                    exact
                            ? DecodedBlock.Depth.EXACT
                            : known > 0 ? DecodedBlock.Depth.PARTIAL : DecodedBlock.Depth.OPAQUE,
                    known,
                    known - unread,
                    -1,
                    null,
                    properties,
                    calls);
        }
    }
}
