package dev.unbunch.replication;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.WireException;
import dev.unbunch.profile.Gate;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.NamedForm;
import dev.unbunch.schema.NamedValues;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.DecodedField;
import dev.unbunch.session.SessionListener;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes content blocks in the form of the engine's recordings, where every value has a size and most a name. */
public final class RecordedBlocks extends BlockDecoder {
    /** A value takes two bytes at least, and a hundred times that once it is read. */
    private static final int MAX_BLOCK_BYTES = 512 << 10;

    private final FieldExports exports;
    private final NamedValues values;
    public long unreadableBlocks;

    public RecordedBlocks(FieldExports exports, NamedValues values, SessionListener listener) {
        super(listener);
        this.exports = exports;
        this.values = values;
    }

    @Override
    boolean counts(Connection connection, Schema schema) {
        return true;
    }

    @Override
    @Nullable
    DecodedBlock decode(Place given) {
        if (given.connection().profile().has(Gate.SCRAMBLED_BLOCKS)
                || given.block().payload().isEmpty()) {
            return given.opaque();
        }
        Place place = withRecordedClass(given);
        BitReader in = new BitReader(place.block().payload());
        List<NamedForm.Entry> properties = List.of();
        List<NamedForm.Entry> fields = new ArrayList<>();
        int known = 0;
        try {
            if (in.remaining() > MAX_BLOCK_BYTES * Byte.SIZE) {
                throw in.error("the block is too large");
            }
            if (place.block().hasProperties()) {
                properties = NamedForm.readProperties(in);
                place.counts().add(Counter.PROPERTY_UPDATES, properties.size());
            }
            known = in.position();
            // The width of a field's handle depends on the class, so without it the rest of the block stays unread.
            FieldExports.Group cache =
                    place.className() == null || !in.hasRemaining() ? null : exports.netCache(place.className());
            while (cache != null && in.hasRemaining()) {
                fields.add(NamedForm.readField(in, cache.slots()));
            }
            known = in.position();
        } catch (WireException e) {
            unreadableBlocks++;
            fields.clear();
        }
        return wanted ? describe(place, properties, fields, known) : null;
    }

    /** A recording of unbunch exports a group under the name of each object whose class the wire does not send. */
    private Place withRecordedClass(Place place) {
        String name = place.objectName();
        boolean named = name != null
                && requireNonNull(place.connection().recording()).provenance() != null
                && exports.properties(name) != null;
        return named
                ? new Place(
                        place.connection(),
                        place.arrival(),
                        place.schema(),
                        place.actor(),
                        place.block(),
                        place.reliable(),
                        name,
                        name)
                : place;
    }

    private DecodedBlock describe(Place place, List<NamedForm.Entry> entries, List<NamedForm.Entry> fields, int known) {
        String className = place.className();
        FieldExports.Group group = className == null ? null : exports.properties(className);
        NamedValues.Context context = new NamedValues.Context(place.plain(), place.spawn(), place.justSpawned());
        List<DecodedField> properties = new ArrayList<>();
        List<DecodedField> calls = new ArrayList<>();
        for (NamedForm.Entry entry : entries) {
            FieldExports.Field field = group == null ? null : group.fields().get(entry.handle());
            NamedValues.Typed typed =
                    group == null ? NamedValues.Typed.UNKNOWN : values.property(group, entry, context);
            properties.add(new DecodedField(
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
                calls.add(new DecodedField(
                        entry.handle(),
                        field == null ? null : field.name(),
                        null,
                        entry.bits(),
                        field == null ? null : values.parameters(field.name(), entry.bits(), context),
                        false,
                        false));
            } else {
                NamedValues.Typed typed = values.customDelta(field, entry.bits(), context);
                properties.add(new DecodedField(
                        entry.handle(), field.name(), typed.type(), entry.bits(), typed.value(), false, true));
            }
        }
        boolean exact = known == place.block().payload().length()
                && Stream.concat(properties.stream(), calls.stream()).allMatch(field -> field.value() != null);
        return place.decoded(
                exact ? DecodedBlock.Depth.EXACT : known > 0 ? DecodedBlock.Depth.PARTIAL : DecodedBlock.Depth.OPAQUE,
                known,
                null,
                properties,
                calls);
    }
}
