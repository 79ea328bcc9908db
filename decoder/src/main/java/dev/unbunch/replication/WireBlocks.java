package dev.unbunch.replication;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.codec.Encoding;
import dev.unbunch.codec.Slot;
import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.ClassDecoder;
import dev.unbunch.layout.ClassLayout;
import dev.unbunch.layout.Field;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.Damage;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.Fault;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads one connection's content blocks as they are on the wire: by the schema, by the stock {@code Actor}, or by inference alone. */
final class WireBlocks implements BlockReader {
    private static final int MAX_CLASSES = 1 << 12;

    private record Key(String label, boolean declared, boolean isActor, int networkVersion) {}

    private final Connection connection;
    private final ClassSources sources;
    private final Map<Key, ClassDecoder> classes = new HashMap<>();

    WireBlocks(Connection connection, ClassSources sources) {
        this.connection = connection;
        this.sources = sources;
    }

    @Override
    public boolean counts(Schema schema) {
        return !schema.classes().isEmpty();
    }

    @Override
    public void read(ReceivedBlock received, BlockEvents events) {
        ObjectUpdate.Reading reading = decode(received, events.areWanted());
        int first = connection.profile().has(Gate.SCRAMBLED_BLOCKS) ? 0 : received.firstNumber();
        events.report(received, first == 0 ? -1 : first, reading);
    }

    private ObjectUpdate.Reading decode(ReceivedBlock received, boolean wanted) {
        ContentBlock block = received.block();
        Counts counts = connection.counts(received.arrival().direction());
        String className = received.object().className();
        boolean declared = className != null && received.schema().classes().containsKey(className);
        if (block.payload().isEmpty() || (!declared && !wanted)) {
            counts.add(Counter.EXACT_BLOCKS, block.payload().isEmpty() && counts(received.schema()) ? 1 : 0);
            return received.unread();
        }
        ClassDecoder decoder = decoderFor(received, declared);
        BlockReading reading;
        try {
            reading = decoder.read(block, received.spawn(), received.justSpawned());
        } catch (WireException e) {
            // What is only assumed of a class that the schema lacks is no fault of the schema.
            if (!declared) {
                return received.unread();
            }
            counts.increment(Counter.UNFIT_BLOCKS);
            connection.noteUnfit(new Damage(
                    received.arrival(),
                    new Fault.Unfit(decoder.codec().layout().name()),
                    -1,
                    e.bitOffset(),
                    e.reason()));
            return new ObjectUpdate.Reading(DecodedBlock.Depth.UNFIT, e.bitOffset(), e.reason(), List.of(), List.of());
        }
        if (declared) {
            counts.add(Counter.EXACT_BLOCKS, reading.exact() ? 1 : 0);
            counts.add(
                    Counter.PROPERTY_UPDATES,
                    reading.propertiesEnded() ? reading.properties().size() : 0);
        }
        return wanted ? describe(block, decoder, reading) : received.unread();
    }

    private ClassDecoder decoderFor(ReceivedBlock received, boolean declared) {
        Profile profile = connection.profile();
        ReplicatedObject object = received.object();
        boolean isActor = received.block().target() == ContentBlock.Target.ACTOR;
        // Objects with no name at all have nothing in common to infer.
        String label = Objects.requireNonNullElseGet(
                object.label(),
                () -> (object.actor() == null ? 0 : object.actor().id()) + " " + object.subobject());
        if (classes.size() >= MAX_CLASSES) {
            classes.clear();
        }
        return classes.computeIfAbsent(new Key(label, declared, isActor, profile.networkVersion()), key -> {
            int version = profile.networkVersion();
            boolean actorKnown = isActor
                    && (version == 43
                            || (version >= 10 && version <= 14)
                            || received.schema().classes().containsKey(StockClasses.ACTOR));
            ClassLayout layout = !declared && !actorKnown
                    ? ClassLayout.UNKNOWN
                    : requireNonNull(sources.layout(
                            declared ? label : StockClasses.ACTOR, received.schema(), profile, profile.release()));
            return new ClassDecoder(new BlockCodec(
                    declared ? layout : layout.unknownSubclass(),
                    Encoding.of(profile)
                            .moving(Objects.requireNonNullElse(layout.movement(), Movement.Precision.DEFAULT))));
        });
    }

    private static ObjectUpdate.Reading describe(ContentBlock block, ClassDecoder decoder, BlockReading reading) {
        Bits payload = block.payload();
        boolean guessing = reading.propertiesEnded() && reading.knownBits() < payload.length();
        List<BlockReading.FieldValue> fields = guessing ? decoder.guessFields(block, reading) : reading.fields();
        int knownBits = guessing && !fields.isEmpty() ? payload.length() : reading.knownBits();
        List<MemberValue> properties = new ArrayList<>();
        int believed = 1;
        for (BlockReading.Property property : reading.properties()) {
            Slot slot = property.slot();
            if (slot.member().uncertain() && reading.knownBits() < payload.length()) {
                // Fields framed by inference are too weak a proof that the handles before them were right.
                fields = List.of();
                knownBits = believed;
                break;
            }
            boolean guessed =
                    slot.member().uncertain() || (property.value() instanceof Value.Move && decoder.guessesMovement());
            properties.add(new MemberValue(
                    property.handle(),
                    slot.name(),
                    slot.typeName(),
                    property.bits(),
                    property.value(),
                    guessed,
                    false));
            believed = property.bits().offsetIn(payload) + property.bits().length();
        }
        List<MemberValue> calls = new ArrayList<>();
        boolean exact = knownBits == payload.length();
        for (BlockReading.FieldValue sent : fields) {
            exact &= sent.value() != null;
            Field field = sent.field();
            if (field instanceof Field.Delta delta) {
                properties.add(new MemberValue(
                        sent.index(),
                        delta.name(),
                        delta.slot().typeName(),
                        sent.bits(),
                        sent.value(),
                        guessing,
                        true));
            } else {
                calls.add(new MemberValue(
                        sent.index(),
                        field == null ? null : field.name(),
                        null,
                        sent.bits(),
                        sent.value(),
                        guessing,
                        false));
            }
        }
        if (!exact && properties.isEmpty() && calls.isEmpty()) {
            return ObjectUpdate.Reading.OPAQUE;
        }
        return new ObjectUpdate.Reading(
                exact ? DecodedBlock.Depth.EXACT : DecodedBlock.Depth.PARTIAL, knownBits, null, properties, calls);
    }
}
