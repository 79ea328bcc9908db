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
 * @param classes by name. Classes that share a name stand under their paths, as in {@code /Game/Doors/B_Door.B_Door_C}.
 * @param objects the class of each placed actor or stably named subobject, by its name; the wire never says
 * @param maps for each map's package, the class of each placed actor by its name, and of a component of its own by
 *     {@code Actor.Component}
 * @param imported whether it was made from a project. It then has no slips, so one block that contradicts a class
 *     shows that the project is of another build.
 * @param moves the game's own movement RPCs, as {@code Name}, {@code Class.Name} or {@code Class.#index}
 */
public record Schema(
        Map<String, ClassSchema> classes,
        Map<String, String> objects,
        @Internal Map<String, Map<String, String>> maps,
        @Internal TagNames tags,
        @Internal boolean imported,
        @Internal Map<String, MoveRole> moves) {
    public static final Schema EMPTY = new Schema(Map.of(), Map.of());

    /** No class comes near this many handles or fields. A larger number shows that reading has gone astray. */
    @Internal
    public static final int MAX_HANDLE = 16_383;

    @Internal
    public Schema {}

    public Schema(Map<String, ClassSchema> classes, Map<String, String> objects) {
        this(classes, objects, Map.of(), TagNames.NONE, false, Map.of());
    }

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
        Map<String, Map<String, String>> allMaps = new LinkedHashMap<>(maps);
        allMaps.putAll(later.maps);
        Map<String, MoveRole> allMoves = new LinkedHashMap<>(moves);
        allMoves.putAll(later.moves);
        return new Schema(
                allClasses,
                allObjects,
                allMaps,
                later.tags.count() > 0 ? later.tags : tags,
                imported || later.imported,
                allMoves);
    }

    @Internal
    public Schema with(TagNames names) {
        return new Schema(classes, objects, maps, names, imported, moves);
    }

    /** The class of an object whose class is not sent: as the schema says, or else the class of its own name. */
    public @Nullable String classOf(NetObject object) {
        if (classes.isEmpty() && objects.isEmpty()) {
            return null;
        }
        String stem = object.stem();
        // A project says what each object is. There, a name is no guide: an actor keeps it when its class is changed.
        String namesake = !imported && classes.containsKey(stem) ? stem : null;
        return objects.getOrDefault(object.name(), objects.getOrDefault(stem, namesake));
    }
}
