package dev.unbunch.value;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.schema.Movement;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongFunction;

/**
 * Turns values into what JSON can hold: booleans, numbers, text, lists and maps. This is the last step before output.
 *
 * @param objectNames gives the text for a NetGUID
 * @param asState whether an array is shown as what it holds, and not as a change with a length or keys
 */
public record PlainValues(LongFunction<String> objectNames, boolean asState) {
    public PlainValues(LongFunction<String> objectNames) {
        this(objectNames, false);
    }

    public Object of(Value value) {
        if (value instanceof Value.Bool flag) {
            return flag.value();
        } else if (value instanceof Value.Int number) {
            return number.value();
        } else if (value instanceof Value.Unsigned64 number) {
            return number.bits() < 0
                    ? new BigInteger(Long.toUnsignedString(number.bits()))
                    : Long.valueOf(number.bits());
        } else if (value instanceof Value.Float32 number) {
            // Through its shortest text, so that 0.1f does not become 0.10000000149.
            return Double.valueOf(Float.toString(number.value()));
        } else if (value instanceof Value.Float64 number) {
            return number.value();
        } else if (value instanceof Value.Text text) {
            return text.value();
        } else if (value instanceof Value.Named name) {
            return name.name().toString();
        } else if (value instanceof Value.Enumerated entry) {
            return entry.label() != null ? entry.label() : Long.valueOf(entry.number());
        } else if (value instanceof Value.Reference reference) {
            return objectNames.apply(reference.guid());
        } else if (value instanceof Value.Id id) {
            return id.id().toString();
        } else if (value instanceof Value.Raw raw) {
            return "0x" + raw.bits().toHex();
        }
        return composed(value);
    }

    private Object composed(Value value) {
        if (value instanceof Value.Point point) {
            return of(point.vector());
        } else if (value instanceof Value.Rotation rotation) {
            return of(rotation.rotator());
        } else if (value instanceof Value.Move move) {
            return of(move.movement());
        } else if (value instanceof Value.Array array) {
            return array.elements().stream().map(this::of).toList();
        } else if (value instanceof ArrayUpdate array) {
            return asState
                    ? elements(array.changed())
                    : ordered("length", array.length(), "changed", elements(array.changed()));
        } else if (value instanceof FastArrayUpdate array) {
            return asState
                    ? elements(array.changed())
                    : ordered(
                            "key",
                            array.arrayKey(),
                            "base_key",
                            array.baseKey(),
                            "deleted",
                            array.deleted(),
                            "changed",
                            elements(array.changed()));
        }
        Map<String, Object> members = new LinkedHashMap<>();
        for (Struct.Part part : ((Struct) value).parts()) {
            // A recording names the members of nested structs without their struct, so names can repeat.
            members.put(
                    members.containsKey(part.name()) ? part.name() + "#" + part.handle() : part.name(),
                    of(part.value()));
        }
        return members;
    }

    private Map<Integer, Object> elements(Map<Integer, Struct> changed) {
        Map<Integer, Object> elements = new LinkedHashMap<>();
        changed.forEach((key, members) -> elements.put(
                key,
                of(members.parts().size() == 1 && members.parts().get(0).name().isEmpty() ? members.get(0) : members)));
        return elements;
    }

    private static Map<String, Object> of(Vector vector) {
        return ordered("x", vector.x(), "y", vector.y(), "z", vector.z());
    }

    private static Map<String, Object> of(Rotator rotator) {
        return ordered("pitch", rotator.pitch(), "yaw", rotator.yaw(), "roll", rotator.roll());
    }

    private static Map<String, Object> of(Movement movement) {
        Map<String, Object> parts = ordered(
                "location",
                of(movement.location()),
                "rotation",
                of(movement.rotation()),
                "velocity",
                of(movement.velocity()));
        if (movement.angularVelocity() != null) {
            parts.putAll(ordered("angular_velocity", of(movement.angularVelocity()), "asleep", movement.asleep()));
        }
        if (movement.acceleration() != null) {
            parts.put("acceleration", of(movement.acceleration()));
        }
        if (movement.serverFrame() > 0) {
            parts.put("server_frame", movement.serverFrame());
        }
        return parts;
    }

    private static Map<String, Object> ordered(Object... keysAndValues) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return map;
    }
}
