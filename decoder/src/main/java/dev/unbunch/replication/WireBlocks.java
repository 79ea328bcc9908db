package dev.unbunch.replication;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.BlockReading;
import dev.unbunch.schema.ClassDecoder;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.PlainValues;
import dev.unbunch.schema.Rpc;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockActor;
import dev.unbunch.schema.TypeNames;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Damage;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.DecodedField;
import dev.unbunch.session.Fault;
import dev.unbunch.session.SessionListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes content blocks as they are on the wire: by the schema, by the stock {@code Actor}, or by inference alone. */
final class WireBlocks extends BlockDecoder {
    private static final int MAX_CLASSES = 1 << 14;

    private record Key(@Nullable ClassSchema known, String label, boolean isActor, int networkVersion) {
        // A schema is compared by identity, since its hash would walk every property.
        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that
                    && known == that.known
                    && label.equals(that.label)
                    && isActor == that.isActor
                    && networkVersion == that.networkVersion;
        }

        @Override
        public int hashCode() {
            return label.hashCode();
        }
    }

    private final Map<Key, ClassDecoder> classes = new HashMap<>();

    WireBlocks(SessionListener listener) {
        super(listener);
    }

    @Override
    boolean counts(Connection connection, Schema schema) {
        return !schema.classes().isEmpty();
    }

    @Override
    @Nullable
    DecodedBlock decode(Place place) {
        ContentBlock block = place.block();
        ClassSchema known =
                place.className() == null ? null : place.schema().classes().get(place.className());
        if (block.payload().isEmpty() || (known == null && !wanted)) {
            place.counts()
                    .add(
                            Counter.EXACT_BLOCKS,
                            block.payload().isEmpty() && counts(place.connection(), place.schema()) ? 1 : 0);
            return place.opaque();
        }
        ClassDecoder decoder = decoderFor(place, known);
        BlockReading reading;
        try {
            reading = decoder.read(block, place.spawn(), place.justSpawned());
        } catch (WireException e) {
            // What is only assumed of a class that the schema lacks is no fault of the schema.
            if (known == null) {
                return place.opaque();
            }
            place.counts().increment(Counter.UNFIT_BLOCKS);
            place.connection()
                    .noteUnfit(
                            new Damage(place.arrival(), new Fault.Unfit(known.name()), -1, e.bitOffset(), e.reason()));
            return place.decoded(DecodedBlock.Depth.UNFIT, e.bitOffset(), e.reason(), List.of(), List.of());
        }
        if (known != null) {
            place.counts().add(Counter.EXACT_BLOCKS, reading.exact() ? 1 : 0);
            place.counts()
                    .add(
                            Counter.PROPERTY_UPDATES,
                            reading.propertiesEnded() ? reading.properties().size() : 0);
        }
        return wanted ? describe(place, decoder, reading) : null;
    }

    private ClassDecoder decoderFor(Place place, @Nullable ClassSchema known) {
        Profile profile = place.connection().profile();
        boolean isActor = place.block().target() == ContentBlock.Target.ACTOR;
        String label = place.className() != null ? place.className() : place.objectName();
        if (label == null) {
            // Objects with no name at all have nothing in common to infer.
            label = place.connection().id() + " "
                    + (place.actor() == null ? 0 : place.actor().id()) + " "
                    + place.block().subobject().guid();
        }
        if (classes.size() >= MAX_CLASSES) {
            classes.clear();
        }
        ClassSchema actor = known != null || !isActor
                ? null
                : place.schema().classes().getOrDefault(StockActor.NAME, StockActor.of(profile));
        return classes.computeIfAbsent(
                new Key(known != null ? known : actor, label, isActor, profile.networkVersion()),
                key -> new ClassDecoder(actor == null ? known : actor.unknownSubclass(key.label), profile));
    }

    private static DecodedBlock describe(Place place, ClassDecoder decoder, BlockReading reading) {
        Bits payload = place.block().payload();
        PlainValues plain = place.plain();
        boolean guessing = reading.propertiesEnded() && reading.knownBits() < payload.length();
        List<BlockReading.Field> fields = guessing ? decoder.guessFields(place.block(), reading) : reading.fields();
        int knownBits = guessing && !fields.isEmpty() ? payload.length() : reading.knownBits();
        List<DecodedField> properties = new ArrayList<>();
        int believed = 1;
        for (BlockReading.Property property : reading.properties()) {
            Member member = property.member();
            if (member.uncertain() && reading.knownBits() < payload.length()) {
                // Fields framed by inference are too weak a proof that the handles before them were right.
                fields = List.of();
                knownBits = believed;
                break;
            }
            boolean guessed = member.uncertain() || (property.value() instanceof Movement && decoder.guessesMovement());
            properties.add(new DecodedField(
                    property.handle(),
                    member.name(),
                    TypeNames.of(member.type()),
                    property.bits(),
                    plain.of(member.type(), property.value()),
                    guessed,
                    false));
            believed = property.bits().offsetIn(payload) + property.bits().length();
        }
        List<DecodedField> calls = new ArrayList<>();
        boolean exact = knownBits == payload.length();
        for (BlockReading.Field field : fields) {
            List<?> values = field.values();
            Member array = field.property();
            Rpc rpc = field.rpc();
            exact &= values != null;
            if (array != null) {
                properties.add(new DecodedField(
                        field.index(),
                        array.name(),
                        TypeNames.of(array.type()),
                        field.bits(),
                        values == null ? null : plain.of(array.type(), values.get(0)),
                        guessing,
                        true));
            } else {
                calls.add(new DecodedField(
                        field.index(),
                        rpc == null ? null : rpc.name(),
                        null,
                        field.bits(),
                        rpc == null || values == null ? null : plain.of(rpc.parameters(), values),
                        guessing,
                        false));
            }
        }
        if (!exact && properties.isEmpty() && calls.isEmpty()) {
            return place.opaque();
        }
        return place.decoded(
                exact ? DecodedBlock.Depth.EXACT : DecodedBlock.Depth.PARTIAL, knownBits, null, properties, calls);
    }
}
