package dev.unbunch.layout;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.NetObject;
import dev.unbunch.actor.Spawn;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which class an object has. Every reader of content blocks finds it here.
 *
 * @param className null if it is neither sent nor in the schema
 * @param objectName the name of a placed actor or a stably named subobject, without its instance number
 * @param declaration the class's key in the schema, which is its path if others share its name; null if the schema lacks it
 */
public record ObjectClass(
        @Nullable String className,
        @Nullable String objectName,
        @Nullable String declaration) {
    private static final ObjectClass UNKNOWN = new ObjectClass(null, null, null);

    /** {@code classGuid} is a spawned actor's archetype or a spawned subobject's class, and 0 for any other object. */
    public static ObjectClass of(long guid, long classGuid, GuidCache objects, Schema schema) {
        NetObject type = classGuid == 0 ? null : objects.get(classGuid);
        if (type != null) {
            return new ObjectClass(type.className(), null, declarationOf(type, objects, schema));
        }
        NetObject named = objects.get(guid);
        if (named == null) {
            return UNKNOWN;
        }
        String stated = schema.classOf(named);
        return named(
                named.stem(),
                stated != null ? stated : placedIn(named, objects, schema).get(named.name()),
                schema);
    }

    /**
     * The object of a content block.
     *
     * @param actor the actor of the block's channel, if it is known
     * @param classGuid the class that the server gave the subobject, in this block or an earlier one; otherwise 0
     */
    public static ObjectClass of(
            ContentBlock block, @Nullable Spawn actor, long classGuid, GuidCache objects, Schema schema) {
        if (block.target() == ContentBlock.Target.ACTOR) {
            return actor == null ? UNKNOWN : of(actor.actor(), actor.archetype(), objects, schema);
        }
        return ofSubobject(block.subobject().guid(), block.subobject().name(), actor, classGuid, objects, schema);
    }

    /** {@code sentName} is how a client names an object that has no NetGUID yet. */
    public static ObjectClass ofSubobject(
            long guid,
            @Nullable String sentName,
            @Nullable Spawn actor,
            long classGuid,
            GuidCache objects,
            Schema schema) {
        ObjectClass found = of(guid, classGuid, objects, schema);
        NetObject named = objects.get(guid);
        String name = named == null ? sentName : named.name();
        if (found.className != null || name == null) {
            return found;
        }
        boolean ofActor = actor != null && (named == null || named.outerGuid() == actor.actor());
        return named(
                named == null ? name : named.stem(),
                actor != null && ofActor && !schema.classes().isEmpty()
                        ? subobjectOf(actor, name, objects, schema)
                        : null,
                schema);
    }

    private static ObjectClass named(String objectName, @Nullable String type, Schema schema) {
        return type == null
                ? new ObjectClass(null, objectName, null)
                : new ObjectClass(
                        type.substring(type.lastIndexOf('.') + 1),
                        objectName,
                        schema.classes().containsKey(type) ? type : null);
    }

    private static @Nullable String declarationOf(NetObject type, GuidCache objects, Schema schema) {
        if (schema.classes().containsKey(type.className())) {
            return type.className();
        }
        NetObject asset = schema.classes().isEmpty() ? null : objects.get(type.outerGuid());
        String path = asset == null ? null : asset.name() + "." + type.className();
        return path != null && schema.classes().containsKey(path) ? path : null;
    }

    /** A name alone is no key: a placed actor may have components of its own, and a subclass may replace one. */
    private static @Nullable String subobjectOf(Spawn actor, String name, GuidCache objects, Schema schema) {
        NetObject placed = objects.get(actor.actor());
        String type = placed == null ? null : placedIn(placed, objects, schema).get(placed.name() + "." + name);
        String owner = of(actor.actor(), actor.archetype(), objects, schema).declaration;
        for (int depth = 0; type == null && owner != null && depth < Linker.MAX_ANCESTORS; depth++) {
            ClassSchema level = schema.classes().get(owner);
            type = level == null ? null : level.subobjects().get(name);
            owner = level == null || level.parent() == null
                    ? null
                    : level.parent().name();
        }
        return type;
    }

    /** What is placed in an actor's map. Its outers are the level, the world and the package. */
    private static Map<String, String> placedIn(NetObject actor, GuidCache objects, Schema schema) {
        NetObject level = schema.maps().isEmpty() ? null : objects.get(actor.outerGuid());
        NetObject world = level == null ? null : objects.get(level.outerGuid());
        NetObject asset = world == null ? null : objects.get(world.outerGuid());
        if (world == null || asset == null) {
            return Map.of();
        }
        Map<String, String> placed = schema.maps().get(asset.name());
        if (placed != null) {
            return placed;
        }
        // Play-in-editor, level instances and world partition cells rename the package, but not the world in it.
        String ending = "/" + world.name();
        List<String> maps = schema.maps().keySet().stream()
                .filter(map -> map.endsWith(ending))
                .toList();
        return maps.size() == 1 ? requireNonNull(schema.maps().get(maps.get(0))) : Map.of();
    }

    /** The class, or else the object's own name. */
    public @Nullable String label() {
        return className != null ? className : objectName;
    }
}
