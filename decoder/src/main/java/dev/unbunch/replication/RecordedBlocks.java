package dev.unbunch.replication;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.WireException;
import dev.unbunch.profile.Gate;
import dev.unbunch.recorded.NamedForm;
import dev.unbunch.recorded.NamedValues;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplicatedObject;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads content blocks in the form of the engine's recordings, where every value has a size and most a name. */
public final class RecordedBlocks implements BlockReader {
    /** A value takes two bytes at least, and a hundred times that once it is read. */
    private static final int MAX_BLOCK_BYTES = 512 << 10;

    private final Connection connection;
    private final FieldExports exports;
    private final NamedValues values;
    private long unreadable;

    public RecordedBlocks(Connection connection, FieldExports exports, NamedValues values) {
        this.connection = connection;
        this.exports = exports;
        this.values = values;
    }

    /** How many blocks held properties or RPCs that do not frame. */
    public long unreadable() {
        return unreadable;
    }

    @Override
    public boolean counts(Schema schema) {
        return true;
    }

    @Override
    public void read(ReceivedBlock given, BlockEvents events) {
        if (connection.profile().has(Gate.SCRAMBLED_BLOCKS)
                || given.block().payload().isEmpty()) {
            events.report(given, -1, given.unread());
            return;
        }
        ReceivedBlock received = withRecordedClass(given);
        String className = received.object().className();
        BitReader in = new BitReader(received.block().payload());
        List<NamedForm.Entry> properties = List.of();
        List<NamedForm.Entry> fields = new ArrayList<>();
        int known = 0;
        try {
            if (in.remaining() > MAX_BLOCK_BYTES * Byte.SIZE) {
                throw in.error("the block is too large");
            }
            if (received.block().hasProperties()) {
                properties = NamedForm.readProperties(in);
                connection.counts(received.arrival().direction()).add(Counter.PROPERTY_UPDATES, properties.size());
            }
            known = in.position();
            // The width of a field's handle depends on the class, so without it the rest of the block stays unread.
            FieldExports.Group cache = className == null || !in.hasRemaining() ? null : exports.netCache(className);
            while (cache != null && in.hasRemaining()) {
                fields.add(NamedForm.readField(in, cache.slots()));
            }
            known = in.position();
        } catch (WireException e) {
            unreadable++;
            fields.clear();
        }
        if (events.areWanted()) {
            // A recording writes each handle as one more, since 0 ends the list.
            events.report(received, received.firstNumber() - 1, describe(received, properties, fields, known));
        }
    }

    /** A recording of unbunch exports a group under the name of each object whose class the wire does not send. */
    private ReceivedBlock withRecordedClass(ReceivedBlock received) {
        ReplicatedObject object = received.object();
        String name = object.objectName();
        boolean named = name != null
                && requireNonNull(connection.recording()).provenance() != null
                && exports.properties(name) != null;
        return named
                ? new ReceivedBlock(
                        received.arrival(),
                        new ReplicatedObject(object.actor(), object.subobject(), name, name),
                        received.block(),
                        received.reliable(),
                        received.schema())
                : received;
    }

    private ObjectUpdate.Reading describe(
            ReceivedBlock received, List<NamedForm.Entry> entries, List<NamedForm.Entry> fields, int known) {
        String className = received.object().className();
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
        boolean exact = known == received.block().payload().length()
                && Stream.concat(properties.stream(), calls.stream()).allMatch(field -> field.value() != null);
        return new ObjectUpdate.Reading(
                exact ? DecodedBlock.Depth.EXACT : known > 0 ? DecodedBlock.Depth.PARTIAL : DecodedBlock.Depth.OPAQUE,
                known,
                null,
                properties,
                calls);
    }
}
