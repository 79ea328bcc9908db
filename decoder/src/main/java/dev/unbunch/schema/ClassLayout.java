package dev.unbunch.schema;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** A class's handles and field indexes in one profile, and with them the codec of its content blocks' payload. */
public final class ClassLayout {
    /** An RPC's call or a fast array's change. {@code values} are the arguments, or the one {@link FastArrayDelta}. */
    public record Field(String name, List<?> values) {}

    /** The inside of a content block. {@code properties} are by handle, and null if the block has none. */
    public record Content(@Nullable NavigableMap<Integer, Object> properties, List<Field> fields) {}

    private final ClassSchema schema;
    private final Profile profile;
    private final List<Member> handles = new ArrayList<>();

    /** By field index: each class's properties, then its RPCs by name, base class first. */
    private final List<Object> fields = new ArrayList<>();

    private final Map<String, Integer> fieldIndexes = new HashMap<>();
    private final Map<String, Integer> handleNumbers = new HashMap<>();

    public ClassLayout(ClassSchema schema, Profile profile) {
        this.schema = schema;
        this.profile = profile;
        add(schema);
        for (int i = 0; i < handles.size(); i++) {
            handleNumbers.put(handles.get(i).name(), i + 1);
        }
    }

    private void add(ClassSchema level) {
        if (level.parent() != null) {
            add(level.parent());
        }
        handles.addAll(Member.flatten(level.properties(), profile));
        level.properties().forEach(property -> addField(property.name(), property));
        level.rpcs().stream()
                .sorted(Comparator.comparing(Rpc::name, String.CASE_INSENSITIVE_ORDER))
                .forEach(rpc -> addField(rpc.name(), rpc));
    }

    private void addField(String name, Object field) {
        fieldIndexes.put(name, fields.size());
        fields.add(field);
    }

    public String name() {
        return schema.name();
    }

    /** The property of handle h stands at index h - 1. */
    public List<Member> handles() {
        return Collections.unmodifiableList(handles);
    }

    public int handle(String property) {
        return requireNonNull(handleNumbers.get(property), property);
    }

    public @Nullable Rpc rpc(String name) {
        Integer index = fieldIndexes.get(name);
        return index != null && fields.get(index) instanceof Rpc rpc ? rpc : null;
    }

    /**
     * Reads a block's payload.
     *
     * @throws WireException unless it, and each field in it, ends exactly
     */
    public Content read(ContentBlock block) {
        BitReader in = new BitReader(block.payload());
        NavigableMap<Integer, Object> properties = null;
        if (block.hasProperties()) {
            if (in.bit("debug checksums")) {
                throw in.error("properties with debug checksums are not supported");
            }
            properties = HandleStream.read(in, handles, 1, profile);
        }
        List<Field> found = new ArrayList<>();
        while (in.hasRemaining()) {
            int index = in.bounded("field index", Math.max(2, fields.size() + 1));
            if (index >= fields.size()) {
                throw in.error("field " + index + " is not in " + name());
            }
            found.add(readField(fields.get(index), new BitReader(in.bits("field", in.packed("field length")))));
        }
        return new Content(properties, found);
    }

    private Field readField(Object definition, BitReader in) {
        Field field;
        if (definition instanceof Rpc rpc) {
            field = new Field(rpc.name(), rpc.read(in, profile));
        } else if (definition instanceof Member property && property.type() instanceof ValueType.FastArray) {
            field = new Field(property.name(), List.of(property.type().read(in, property.name(), profile)));
        } else {
            throw in.error("a plain property of " + name() + " was sent as a field");
        }
        if (in.hasRemaining()) {
            throw in.error(in.remaining() + " bits are left after " + field.name);
        }
        return field;
    }

    public Bits write(Content content) {
        BitWriter out = new BitWriter();
        if (content.properties != null) {
            HandleStream.write(out.bit(false), content.properties, handles, profile);
        }
        for (Field field : content.fields) {
            int index = requireNonNull(fieldIndexes.get(field.name), field.name);
            BitWriter payload = new BitWriter();
            if (fields.get(index) instanceof Rpc rpc) {
                rpc.write(payload, field.values, profile);
            } else {
                ((Member) fields.get(index)).type().write(payload, field.values.get(0), profile);
            }
            out.bounded(index, Math.max(2, fields.size() + 1))
                    .packed(payload.length())
                    .bits(payload.toBits());
        }
        return out.toBits();
    }
}
