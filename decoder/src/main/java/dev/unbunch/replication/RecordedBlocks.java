package dev.unbunch.replication;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.profile.Gate;
import dev.unbunch.recorded.NamedForm;
import dev.unbunch.recorded.NamedValues;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.stock.SeenBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads content blocks in the form of the engine's recordings, where every value has a size and most a name. */
final class RecordedBlocks implements BlockReader {
    /** A value takes two bytes at least, and a hundred times that once it is read. */
    private static final int MAX_BLOCK_BYTES = 512 << 10;

    private final Connection connection;
    private final FieldExports exports;
    private final NamedValues values;
    private final BlockEvents events;

    RecordedBlocks(Connection connection, NamedValues values, BlockEvents events) {
        this.events = events;
        this.connection = connection;
        exports = values.exports();
        this.values = values;
    }

    @Override
    public void opened(ReplicatedObject actor, boolean controller, Schema schema) {}

    @Override
    public void closed(Actor actor) {
        actor.noteAncestor(actor.spawn() == null ? null : StockClasses.ACTOR);
    }

    @Override
    public void read(SeenBlock received, Schema schema) {
        Bits payload = received.block.payload();
        Counts counts = connection.counts(received.arrival.direction());
        counts.add(Counter.PAYLOAD_BITS, payload.length());
        if (connection.profile().has(Gate.SCRAMBLED_BLOCKS) || payload.isEmpty()) {
            events.report(
                    received,
                    received.object,
                    -1,
                    payload.isEmpty() ? ObjectUpdate.Reading.EMPTY : ObjectUpdate.Reading.OPAQUE);
            return;
        }
        ReplicatedObject object = withRecordedClass(received.object);
        String className = object.className();
        BitReader in = new BitReader(received.block.payload());
        List<NamedForm.Entry> properties = List.of();
        List<NamedForm.Entry> fields = new ArrayList<>();
        int known = 0;
        try {
            if (in.remaining() > MAX_BLOCK_BYTES * Byte.SIZE) {
                throw in.error("the block is too large");
            }
            if (received.block.hasProperties()) {
                properties = NamedForm.readProperties(in);
                counts.add(Counter.PROPERTY_UPDATES, properties.size());
            }
            known = in.position();
            // The width of a field's handle depends on the class, so without it the rest of the block stays unread.
            FieldExports.Group cache = className == null || !in.hasRemaining() ? null : exports.netCache(className);
            while (cache != null && in.hasRemaining()) {
                fields.add(NamedForm.readField(in, cache.slots()));
            }
            known = in.position();
        } catch (WireException e) {
            values.noteUnframed();
            fields.clear();
        }
        ObjectUpdate.Reading reading = describe(received, className, properties, fields, known);
        counts.add(Counter.READ_BITS, reading.readBits());
        // A recording writes each handle as one more, since 0 ends the list.
        events.report(received, object, received.firstNumber() - 1, reading);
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
            @Nullable String className,
            List<NamedForm.Entry> entries,
            List<NamedForm.Entry> fields,
            int known) {

        FieldExports.Group group = className == null ? null : exports.properties(className);
        NamedValues.Context context = new NamedValues.Context(received.spawn(), received.justSpawned());
        List<MemberValue> properties = new ArrayList<>();
        List<MemberValue> calls = new ArrayList<>();
        for (NamedForm.Entry entry : entries) {
            FieldExports.Field field = group == null ? null : group.fields().get(entry.handle());
            NamedValues.Typed typed =
                    group == null ? NamedValues.Typed.UNKNOWN : values.property(group, entry, context);
            properties.add(new MemberValue(
                    entry.handle(),
                    field == null ? null : field.name(),
                    typed.type(),
                    entry.bits(),
                    typed.value(),
                    typed.guessed(),
                    false));
        }
        for (NamedForm.Entry entry : fields) {
            FieldExports.Field field = requireNonNull(exports.netCache(requireNonNull(className)))
                    .fields()
                    .get(entry.handle());
            if (field == null || values.isFunction(field)) {
                calls.add(new MemberValue(
                        entry.handle(),
                        field == null ? null : field.name(),
                        null,
                        entry.bits(),
                        field == null ? null : values.parameters(field.name(), entry.bits(), context),
                        false,
                        false));
            } else {
                NamedValues.Typed typed = values.customDelta(field, entry.bits(), context);
                properties.add(new MemberValue(
                        entry.handle(), field.name(), typed.type(), entry.bits(), typed.value(), false, true));
            }
        }
        int unread = Stream.concat(properties.stream(), calls.stream())
                .mapToInt(member -> member.value() == null
                        ? member.bits().length()
                        : member.value().unreadBits())
                .sum();
        boolean exact = known == received.block.payload().length()
                && Stream.concat(properties.stream(), calls.stream()).allMatch(field -> field.value() != null);
        return new ObjectUpdate.Reading(
                exact ? DecodedBlock.Depth.EXACT : known > 0 ? DecodedBlock.Depth.PARTIAL : DecodedBlock.Depth.OPAQUE,
                known,
                Math.max(0, known - unread),
                -1,
                null,
                properties,
                calls);
    }
}
