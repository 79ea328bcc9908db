package dev.unbunch.schema;

import dev.unbunch.actor.NetObject;
import dev.unbunch.api.Internal;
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

    /** No class comes near this many handles or fields. A larger number shows that reading has gone astray. */
    @Internal
    public static final int MAX_HANDLE = 16_383;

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

    /**
     * Both schemas as one, in which the later one's classes replace those of the same name. A parent is found by its
     * name, so a class that is replaced is replaced for its subclasses too.
     */
    public Schema then(Schema later) {
        Map<String, ClassSchema> allClasses = new LinkedHashMap<>(classes);
        allClasses.putAll(later.classes);
        Map<String, String> allObjects = new LinkedHashMap<>(objects);
        allObjects.putAll(later.objects);
        return new Schema(allClasses, allObjects);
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
