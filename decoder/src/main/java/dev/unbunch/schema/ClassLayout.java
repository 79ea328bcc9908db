package dev.unbunch.schema;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A class's handles and field indexes in one profile, and with them the codec of its content blocks' payload. */
public final class ClassLayout {
    /** No class comes near this many handles or fields. A larger one shows that reading has gone astray. */
    public static final int MAX_HANDLE = 16_383;

    /** An RPC's call or a fast array's change. {@code values} are the arguments, or the one {@link FastArrayDelta}. */
    public record Field(String name, List<?> values) {}

    /**
     * The inside of a content block. {@code properties} are by handle, and null if the block has none. A value that is
     * {@link Bits} is written as it is.
     */
    public record Content(@Nullable NavigableMap<Integer, Object> properties, List<Field> fields) {}

    private static final Member GAP = new Member("", new ValueType.Unknown(ValueType.Unknown.NAME));

    private final ClassSchema schema;
    private final Profile profile;
    private final Movement.Precision precision;
    private final List<Member> handles = new ArrayList<>();
    private final List<Member> properties = new ArrayList<>();
    private final Map<String, Integer> handleNumbers = new HashMap<>();

    /** The RPCs and fast arrays whose index is known. Each class's properties count first, then its RPCs by name. */
    private final NavigableMap<Integer, Object> fields = new TreeMap<>();

    private final Map<String, Integer> fieldIndexes = new HashMap<>();
    private int fieldCount;
    private boolean counted = true;
    private boolean partial;
    private boolean doubtful;

    public ClassLayout(ClassSchema schema, Profile profile) {
        this(schema, profile, Objects.requireNonNullElse(schema.inheritedMovement(), Movement.Precision.DEFAULT));
    }

    public ClassLayout(ClassSchema schema, Profile profile, Movement.Precision precision) {
        this.schema = schema;
        this.profile = profile;
        this.precision = precision;
        add(schema);
        for (int i = 0; i < handles.size(); i++) {
            handleNumbers.put(handles.get(i).name(), i + 1);
        }
    }

    private void add(ClassSchema level) {
        if (level.parent() != null) {
            add(level.parent());
        }
        // After a parent with unlisted properties, only a stated handle says where this class's own begin.
        boolean placed = !partial;
        for (Member property : level.properties()) {
            placed |= property.handle() > handles.size();
            if (placed) {
                addProperty(property);
            }
        }
        counted &= level.fieldCount() == 0;
        for (Member property : level.properties()) {
            addField(property.name(), property.type() instanceof ValueType.FastArray ? property : null, Rpc.BY_ORDER);
        }
        counted &= !level.partial();
        level.rpcs().stream()
                .sorted(Comparator.comparing(Rpc::name, String.CASE_INSENSITIVE_ORDER))
                .forEach(rpc -> addField(rpc.name(), rpc, rpc.index()));
        partial |= level.partial();
        if (level.fieldCount() > 0) {
            fieldCount = level.fieldCount();
            counted = true;
        }
    }

    private void addProperty(Member property) {
        while (handles.size() + 1 < property.handle()) {
            handles.add(GAP);
            properties.add(GAP);
            doubtful = true;
        }
        Member moving = property.type() instanceof ValueType.MovementType
                ? new Member(
                        property.name(),
                        new ValueType.MovementType(precision),
                        property.condition(),
                        0,
                        property.uncertain())
                : property;
        properties.add(moving);
        handles.addAll(Member.flatten(List.of(moving), profile));
        doubtful |= property.uncertain() || !property.isKnown();
    }

    private void addField(String name, @Nullable Object field, int stated) {
        int index = stated >= 0 ? stated : counted ? fieldCount : -1;
        fieldCount++;
        if (field != null && index >= 0) {
            fieldIndexes.put(name, index);
            fields.put(index, field);
        }
        doubtful |= field instanceof Rpc rpc && (index < 0 || !rpc.isKnown());
    }

    public String name() {
        return schema.name();
    }

    Profile profile() {
        return profile;
    }

    /** Whether every block of the class can be read to its end. */
    public boolean isComplete() {
        return !partial && !doubtful && counted;
    }

    /** The property of handle h stands at index h - 1. One that is not known has no name. */
    public List<Member> handles() {
        return Collections.unmodifiableList(handles);
    }

    /** The properties before they are flattened into handles. */
    List<Member> properties() {
        return properties;
    }

    /** By field index: an {@link Rpc}, or the {@link Member} of a fast array. */
    public NavigableMap<Integer, Object> fields() {
        return Collections.unmodifiableNavigableMap(fields);
    }

    /** How many network fields the class has, or -1 if that is not known. */
    public int fieldCount() {
        return counted ? fieldCount : -1;
    }

    public int handle(String property) {
        return requireNonNull(handleNumbers.get(property), property);
    }

    int fieldIndex(String name) {
        return requireNonNull(fieldIndexes.get(name), name);
    }

    public @Nullable Rpc rpc(String name) {
        Integer index = fieldIndexes.get(name);
        return index != null && fields.get(index) instanceof Rpc rpc ? rpc : null;
    }

    /**
     * Reads a block's payload whole.
     *
     * @throws WireException unless it, and each field in it, ends exactly
     */
    public Content read(ContentBlock block) {
        BlockReading reading = scan(block);
        if (!reading.exact()) {
            throw new WireException(
                    reading.knownBits(), "the block holds a property or field that is not in " + name());
        }
        return content(reading, block.hasProperties(), false);
    }

    /** What an exact reading holds. With {@code verbatim}, a value that is no array stays the bits that were sent. */
    public static Content content(BlockReading reading, boolean hasProperties, boolean verbatim) {
        NavigableMap<Integer, Object> values = new TreeMap<>();
        for (BlockReading.Property property : reading.properties()) {
            values.put(
                    property.handle(),
                    verbatim && !(property.value() instanceof ArrayUpdate)
                            ? property.bits().copy()
                            : property.value());
        }
        List<Field> found = new ArrayList<>();
        for (BlockReading.Field field : reading.fields()) {
            found.add(new Field(
                    field.rpc() != null
                            ? field.rpc().name()
                            : requireNonNull(field.property()).name(),
                    requireNonNull(field.values())));
        }
        return new Content(hasProperties ? values : null, found);
    }

    /**
     * Reads a block's payload up to the first thing that the layout does not know.
     *
     * @throws WireException if the payload contradicts the layout
     */
    public BlockReading scan(ContentBlock block) {
        BitReader in = new BitReader(block.payload());
        List<BlockReading.Property> found = new ArrayList<>();
        int stop = block.hasProperties() && in.hasRemaining() ? scanProperties(in, found) : -1;
        if (stop >= 0 || (in.hasRemaining() && !counted)) {
            return new BlockReading(this, found, List.of(), stop >= 0 ? stop : in.position(), stop < 0, false);
        }
        List<BlockReading.Field> calls = new ArrayList<>();
        boolean exact = true;
        while (in.hasRemaining()) {
            int index = in.bounded("field index", Math.max(2, fieldCount + 1));
            if (!partial && !doubtful && !fields.containsKey(index)) {
                throw in.error("field " + index + " is no RPC or fast array of " + name());
            }
            Bits payload = in.bits("field", in.packed("field length"));
            try {
                calls.add(readField(index, payload));
            } catch (WireException e) {
                throw new WireException(in.position() - payload.length() + e.bitOffset(), e.reason());
            }
            exact &= calls.get(calls.size() - 1).values() != null;
        }
        return new BlockReading(this, found, calls, in.position(), true, exact);
    }

    /** Returns where the first unknown property starts, or -1 if the stream ended before one. */
    private int scanProperties(BitReader in, List<BlockReading.Property> found) {
        if (in.bit("debug checksums")) {
            throw in.error("properties with debug checksums are not supported");
        }
        for (int last = 0; ; ) {
            int start = in.position();
            int handle = in.packed("handle");
            if (handle == 0) {
                return -1;
            } else if (handle <= last || handle > (partial ? MAX_HANDLE : handles.size())) {
                throw new WireException(
                        start,
                        "property handle " + handle + (handle <= last ? " is out of order" : " is not in " + name())
                                + (found.isEmpty()
                                        ? ""
                                        : "; the property before it is "
                                                + found.get(found.size() - 1)
                                                        .member()
                                                        .name()));
            } else if (handle > handles.size() || !handles.get(handle - 1).isKnown()) {
                return start;
            }
            Member member = handles.get(handle - 1);
            Bits rest = in.rest();
            Object value = HandleStream.readValue(in, member, profile);
            found.add(new BlockReading.Property(handle, member, value, rest.slice(0, rest.length() - in.remaining())));
            last = handle;
        }
    }

    /**
     * Reads a field that has been framed.
     *
     * @throws WireException if its definition is known and does not end exactly with it
     */
    public BlockReading.Field readField(int index, Bits payload) {
        Rpc rpc = fields.get(index) instanceof Rpc known ? known : null;
        Member property = fields.get(index) instanceof Member known ? known : null;
        BitReader in = new BitReader(payload);
        List<?> values = rpc != null && rpc.isKnown()
                ? rpc.read(in, profile)
                : property != null && property.isKnown()
                        ? List.of(property.type().read(in, property.name(), profile))
                        : null;
        if (values != null && in.hasRemaining()) {
            throw in.error(in.remaining() + " bits are left after "
                    + (rpc != null ? rpc.name() : requireNonNull(property).name()));
        }
        return new BlockReading.Field(index, rpc, property, values, payload);
    }

    public Bits write(Content content) {
        BitWriter out = new BitWriter();
        if (content.properties != null) {
            HandleStream.write(out.bit(false), content.properties, handles, profile);
        }
        for (Field field : content.fields) {
            int index = fieldIndex(field.name);
            BitWriter payload = new BitWriter();
            if (fields.get(index) instanceof Rpc rpc) {
                rpc.write(payload, field.values, profile);
            } else {
                ((Member) requireNonNull(fields.get(index))).type().write(payload, field.values.get(0), profile);
            }
            out.bounded(index, Math.max(2, fieldCount + 1))
                    .packed(payload.length())
                    .bits(payload.toBits());
        }
        return out.toBits();
    }

    /** The state that results from an earlier one and an update. Calls leave no state. */
    public Content merge(Content state, Content update) {
        NavigableMap<Integer, Object> values = state.properties == null ? new TreeMap<>() : state.properties;
        if (update.properties != null) {
            HandleStream.merge(values, update.properties, handles, profile);
        }
        Map<String, Field> arrays = new LinkedHashMap<>();
        for (Field field :
                Stream.concat(state.fields.stream(), update.fields.stream()).toList()) {
            if (rpc(field.name) == null) {
                arrays.merge(
                        field.name,
                        field,
                        (before, after) -> new Field(
                                after.name, List.of(((FastArrayDelta) before.values.get(0)).then((FastArrayDelta)
                                                after.values.get(0)))));
            }
        }
        return new Content(values, List.copyOf(arrays.values()));
    }
}
