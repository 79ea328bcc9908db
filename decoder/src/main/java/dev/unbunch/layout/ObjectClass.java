package dev.unbunch.layout;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.NetObject;
import dev.unbunch.actor.Spawn;
import dev.unbunch.schema.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Which class an object has. Every reader of content blocks finds it here.
 *
 * @param className null if it is neither sent nor in the schema
 * @param objectName the name of a placed actor or a stably named subobject, without its instance number
 */
public record ObjectClass(
        @Nullable String className, @Nullable String objectName) {
    private static final ObjectClass UNKNOWN = new ObjectClass(null, null);

    /** {@code classGuid} is a spawned actor's archetype or a spawned subobject's class, and 0 for any other object. */
    public static ObjectClass of(long guid, long classGuid, GuidCache objects, Schema schema) {
        NetObject type = classGuid == 0 ? null : objects.get(classGuid);
        if (type != null) {
            return new ObjectClass(type.className(), null);
        }
        NetObject named = objects.get(guid);
        return named == null ? UNKNOWN : new ObjectClass(schema.classOf(named), named.stem());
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
        ObjectClass found = of(block.subobject().guid(), classGuid, objects, schema);
        // A client names an object that has no NetGUID yet.
        return found.label() == null ? new ObjectClass(null, block.subobject().name()) : found;
    }

    /** The class, or else the object's own name. */
    public @Nullable String label() {
        return className != null ? className : objectName;
    }
}
