package dev.unbunch.schema;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.profile.Profile;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns values into what JSON can hold: booleans, numbers, text, lists and maps.
 *
 * @param objectNames gives the text for a NetGUID
 */
public record PlainValues(Profile profile, LongFunction<String> objectNames) {
    public Object of(ValueType type, Object value) {
        if (type instanceof ValueType.EnumType enumeration && value instanceof Long number) {
            return number >= 0 && number < enumeration.labels().size()
                    ? enumeration.labels().get(number.intValue())
                    : number;
        } else if (value instanceof Long guid
                && (type instanceof ValueType.Reference || type instanceof ValueType.SoftReference)) {
            return objectNames.apply(guid);
        } else if (type instanceof ValueType.Int integer
                && !integer.signed()
                && value instanceof Long number
                && number < 0) {
            return new BigInteger(Long.toUnsignedString(number));
        } else if (type instanceof ValueType.Real real && !real.isDouble()) {
            // Through its shortest text, so that 0.1f does not become 0.10000000149.
            return Double.valueOf(Float.toString(((Double) value).floatValue()));
        } else if (type instanceof ValueType.Struct struct) {
            return of(struct.members(), (List<?>) value);
        } else if (type instanceof ValueType.ArrayType array) {
            return value instanceof ArrayUpdate update
                    ? of(array, update)
                    : ((List<?>) value)
                            .stream().map(item -> of(array.element(), item)).toList();
        } else if (type instanceof ValueType.FastArray array) {
            return of(array, (FastArrayDelta) value);
        }
        return value instanceof Boolean || value instanceof Number ? value : geometry(value);
    }

    /** Members or parameters, by name. */
    public Map<String, Object> of(List<Member> members, List<?> values) {
        Map<String, Object> named = new LinkedHashMap<>();
        for (int i = 0; i < members.size(); i++) {
            named.put(members.get(i).name(), of(members.get(i).type(), values.get(i)));
        }
        return named;
    }

    private Object of(ValueType.ArrayType array, ArrayUpdate update) {
        List<Member> handles = HandleStream.handlesOf(array, profile);
        Map<Integer, Map<String, Object>> elements = new TreeMap<>();
        update.changes().forEach((handle, value) -> {
            Member member = handles.get((handle - 1) % handles.size());
            elements.computeIfAbsent((handle - 1) / handles.size(), unused -> new LinkedHashMap<>())
                    .put(member.name().replaceFirst("^element\\.?", ""), of(member.type(), value));
        });
        return array(update.length(), elements, "");
    }

    /** An array's change. An element that has only the member {@code self} is shown as that member's value. */
    public static Map<String, Object> array(int length, Map<Integer, Map<String, Object>> elements, String self) {
        Map<Integer, Object> changed = new TreeMap<>();
        elements.forEach((index, members) ->
                changed.put(index, members.size() == 1 ? members.getOrDefault(self, members) : members));
        return ordered("length", length, "changed", changed);
    }

    private Object of(ValueType.FastArray array, FastArrayDelta delta) {
        List<Member> handles = Member.flatten(array.item().members(), profile);
        Map<Integer, Map<String, Object>> items = new LinkedHashMap<>();
        delta.changed().forEach((id, members) -> {
            Map<String, Object> item = new LinkedHashMap<>();
            members.forEach((handle, value) -> item.put(
                    handles.get(handle - 1).name(), of(handles.get(handle - 1).type(), value)));
            items.put(id, item);
        });
        return fastArray(delta.arrayKey(), delta.baseKey(), delta.deleted(), items);
    }

    public static Map<String, Object> fastArray(
            int key, int baseKey, List<Integer> deleted, Map<Integer, Map<String, Object>> changed) {
        return ordered("key", key, "base_key", baseKey, "deleted", deleted, "changed", changed);
    }

    private static Object geometry(Object value) {
        if (value instanceof Vector vector) {
            return ordered("x", vector.x(), "y", vector.y(), "z", vector.z());
        } else if (value instanceof Rotator rotator) {
            return ordered("pitch", rotator.pitch(), "yaw", rotator.yaw(), "roll", rotator.roll());
        } else if (!(value instanceof Movement)) {
            return value.toString();
        }
        Movement movement = (Movement) value;
        Map<String, Object> parts = ordered(
                "location",
                geometry(movement.location()),
                "rotation",
                geometry(movement.rotation()),
                "velocity",
                geometry(movement.velocity()));
        if (movement.angularVelocity() != null) {
            parts.putAll(
                    ordered("angular_velocity", geometry(movement.angularVelocity()), "asleep", movement.asleep()));
        }
        if (movement.acceleration() != null) {
            parts.put("acceleration", geometry(movement.acceleration()));
        }
        if (movement.serverFrame() > 0) {
            parts.put("server_frame", movement.serverFrame());
        }
        return parts;
    }

    /** The point of a plain vector or movement. */
    public static @Nullable Vector point(@Nullable Object plain) {
        if (!(plain instanceof Map<?, ?> parts)) {
            return null;
        }
        return parts.get("x") instanceof Double x
                        && parts.get("y") instanceof Double y
                        && parts.get("z") instanceof Double z
                ? new Vector(x, y, z)
                : point(parts.get("location"));
    }

    /** What a property holds after an update. Only the two kinds of array send less than their whole value. */
    public static Object merge(@Nullable Object before, Object update) {
        if (!(update instanceof Map<?, ?> delta && delta.get("changed") instanceof Map<?, ?> changed)) {
            return update;
        }
        Map<Object, Object> items = new LinkedHashMap<>(before instanceof Map<?, ?> held ? held : Map.of());
        if (delta.get("deleted") instanceof List<?> deleted) {
            deleted.forEach(items::remove);
        } else if (delta.get("length") instanceof Integer length) {
            items.keySet().removeIf(index -> !(index instanceof Integer number) || number >= length);
        }
        changed.forEach((key, item) ->
                items.put(key, item instanceof Map<?, ?> members ? mergeMembers(items.get(key), members) : item));
        return items;
    }

    private static Object mergeMembers(@Nullable Object before, Map<?, ?> update) {
        Map<Object, Object> members = new LinkedHashMap<>(before instanceof Map<?, ?> held ? held : Map.of());
        update.forEach((name, value) -> members.put(name, merge(members.get(name), value)));
        return members;
    }

    private static Map<String, Object> ordered(Object... keysAndValues) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return map;
    }
}
