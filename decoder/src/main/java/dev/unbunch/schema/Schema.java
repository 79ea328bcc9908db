package dev.unbunch.schema;

import dev.unbunch.actor.NetObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The classes of a game.
 *
 * @param objects the class of each placed actor or stably named subobject, by its name; the wire never says
 */
public record Schema(Map<String, ClassSchema> classes, Map<String, String> objects) {
    public static final Schema EMPTY = new Schema(Map.of(), Map.of());

    /** The classes and all their ancestors, parents first. */
    public static Schema of(List<ClassSchema> classes) {
        Map<String, ClassSchema> all = new LinkedHashMap<>();
        classes.forEach(type -> add(type, all));
        return new Schema(all, Map.of());
    }

    private static void add(ClassSchema type, Map<String, ClassSchema> all) {
        if (type.parent() != null) {
            add(type.parent(), all);
        }
        all.putIfAbsent(type.name(), type);
    }

    /** The class of an object whose class is not sent: as the schema says, or else the class of its own name. */
    public @Nullable String classOf(NetObject object) {
        if (classes.isEmpty() && objects.isEmpty()) {
            return null;
        }
        String stem = object.stem();
        return objects.getOrDefault(object.name(), objects.getOrDefault(stem, classes.containsKey(stem) ? stem : null));
    }
}
