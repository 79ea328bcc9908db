package dev.unbunch.project;

import dev.unbunch.schema.Member;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.TypeNames;
import dev.unbunch.schema.ValueType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Makes the composed types of a schema, within the limits that a schema file has. */
final class TypeBuilder {
    private static final int MAX_DEPTH = 16;
    private static final int MAX_ELEMENTS = 9999;
    private static final int MAX_NAME = 200;

    private record Size(long values, int depth) {}

    private final IdentityHashMap<ValueType, Size> sizes = new IdentityHashMap<>();
    private final Map<String, ValueType> structs = new HashMap<>();
    private final Set<String> underway = new HashSet<>();
    private final ImportReport report;

    TypeBuilder(ImportReport report) {
        this.report = report;
    }

    /** A type that takes one handle, and whose bits cannot be read. */
    ValueType unknown(ImportReport.Kind why, String name, Object place) {
        report.gap(why, name, place);
        return new ValueType.Unknown(spelled(name));
    }

    /** A type that takes any number of handles. */
    ValueType undefined(ImportReport.Kind why, String name, Object place) {
        report.gap(why, name, place);
        return new ValueType.Undefined(spelled(name));
    }

    private static String spelled(String name) {
        String packed = name.replaceAll("\\s", "");
        return packed.isEmpty() ? "?" : packed.substring(0, Math.min(packed.length(), MAX_NAME));
    }

    /** Whether a schema file can define a type under that name. */
    static boolean isFree(String name) {
        return name.length() <= MAX_NAME
                && name.matches("[^\\s<>\\[\\],*]+")
                && !name.equals(ValueType.Unknown.NAME)
                && TypeNames.builtIn(name) == null;
    }

    /** The struct of that name, which {@code definition} makes once. */
    ValueType struct(String name, Object place, Supplier<ValueType> definition) {
        ValueType known = structs.get(name);
        if (known != null) {
            return known;
        } else if (!isFree(name) || underway.size() >= MAX_DEPTH || !underway.add(name)) {
            return tooLarge(name, place);
        }
        ValueType made = bounded(definition.get(), name, place);
        underway.remove(name);
        structs.put(name, made);
        return made;
    }

    ValueType fixedArray(ValueType element, long count, Object place) {
        String name = TypeNames.of(element) + "[" + count + "]";
        return count < 1 || count > MAX_ELEMENTS
                ? tooLarge(name, place)
                : bounded(ValueType.Struct.fixedArray(element, (int) count), name, place);
    }

    private ValueType bounded(ValueType type, String name, Object place) {
        Size size = sizeOf(type);
        return size.values > Schema.MAX_HANDLE || size.depth > MAX_DEPTH ? tooLarge(name, place) : type;
    }

    private ValueType tooLarge(String name, Object place) {
        report.gap(ImportReport.Kind.DECLARATION, name + " holds itself, or is too large or too deeply nested", place);
        return new ValueType.Undefined(spelled(name));
    }

    /** How many values the members have at all depths. */
    long valuesOf(List<Member> members) {
        return members.stream()
                .mapToLong(member -> sizeOf(member.type()).values)
                .sum();
    }

    private Size sizeOf(ValueType type) {
        if (type instanceof ValueType.ArrayType array) {
            return sizeOf(array.element());
        } else if (type instanceof ValueType.FastArray array) {
            Size item = sizeOf(array.item());
            return new Size(item.values + array.otherHandles(), item.depth);
        }
        List<Member> members = type instanceof ValueType.Struct struct
                ? struct.members()
                : type instanceof ValueType.Serialized own ? own.members() : List.of();
        Size size = members.isEmpty() ? new Size(1, 0) : sizes.get(type);
        if (size == null) {
            int depth = members.stream()
                    .mapToInt(member -> sizeOf(member.type()).depth)
                    .max()
                    .orElseThrow();
            size = new Size(valuesOf(members), depth + 1);
            sizes.put(type, size);
        }
        return size;
    }

    /** {@code labels} and {@code values} are those of the entries in order. Of two with one value, the first names it. */
    static ValueType enumeration(String name, List<String> labels, List<Long> values, long max, boolean asByte) {
        Map<Long, String> entries = new TreeMap<>();
        Set<String> used = new HashSet<>();
        for (int i = 0; i < labels.size(); i++) {
            // Blueprint entries may be shown under one name.
            if (used.add(labels.get(i))) {
                entries.putIfAbsent(values.get(i), labels.get(i));
            }
        }
        return new ValueType.EnumType(name, 0, List.of(), asByte, new ValueType.Entries(entries, max));
    }

    /** A member's name as a schema file keeps it. */
    static String memberName(String name) {
        return name.isBlank() ? "?" : name.strip();
    }
}
