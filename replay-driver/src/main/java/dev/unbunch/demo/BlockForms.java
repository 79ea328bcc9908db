package dev.unbunch.demo;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.NetObject;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.BlockReading;
import dev.unbunch.schema.ClassDecoder;
import dev.unbunch.schema.ClassLayout;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.NamedLayout;
import dev.unbunch.schema.Schema;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the content blocks of a recording from the wire's form into the engine's named form, and back. */
final class BlockForms {
    /** A block that was read whole, the layout that read it, and whether that layout's movement precision is certain. */
    record Known(String name, ClassLayout layout, ClassLayout.Content content, boolean statedMovement) {}

    private final Schema schema;
    private final Profile profile;
    private final Map<String, ClassDecoder> decoders = new HashMap<>();
    private final Map<String, NamedLayout> named = new HashMap<>();

    BlockForms(Schema schema, Profile profile) {
        this.schema = schema;
        this.profile = profile;
    }

    /** The name under which a reader looks for a block's class, and that class's decoder if it is wholly known. */
    private Map.@Nullable Entry<String, ClassDecoder> classOf(ContentBlock block, Spawn actor, GuidCache objects) {
        long sentClass = block.target() == ContentBlock.Target.ACTOR ? actor.archetype() : block.classGuid();
        NetObject object = objects.get(
                sentClass != 0
                        ? sentClass
                        : block.target() == ContentBlock.Target.ACTOR
                                ? actor.actor()
                                : block.subobject().guid());
        String className = object == null ? null : sentClass != 0 ? object.className() : schema.classOf(object);
        ClassSchema type = className == null ? null : schema.classes().get(className);
        if (object == null || type == null || block.target() == ContentBlock.Target.DELETED_SUBOBJECT) {
            return null;
        }
        ClassDecoder decoder = decoders.computeIfAbsent(type.name(), unused -> new ClassDecoder(type, profile));
        return decoder.layout().isComplete() ? Map.entry(sentClass != 0 ? type.name() : object.stem(), decoder) : null;
    }

    /** Null unless the schema reads the block to its last bit. */
    @Nullable
    Known read(ContentBlock block, Spawn actor, GuidCache objects) {
        Map.Entry<String, ClassDecoder> type = classOf(block, actor, objects);
        try {
            BlockReading reading = type == null ? null : type.getValue().read(block, null, false);
            return type == null || reading == null
                    ? null
                    : new Known(
                            type.getKey(),
                            reading.layout(),
                            ClassLayout.content(reading, block.hasProperties(), true),
                            !type.getValue().guessesMovement());
        } catch (WireException e) {
            return null;
        }
    }

    /** Also gives {@code exports} the groups of a class that is written for the first time. */
    Bits toNamed(Known block, FieldExports exports) {
        boolean first = !named.containsKey(block.name);
        NamedLayout layout = namedLayout(block.name, block.layout);
        if (first) {
            layout.groups().forEach(exports::add);
        }
        return layout.write(block.content);
    }

    /** Null if the block is not in the schema, or was written with another. */
    @Nullable
    Bits toWire(ContentBlock block, Spawn actor, GuidCache objects) {
        Map.Entry<String, ClassDecoder> type = classOf(block, actor, objects);
        if (type == null || block.payload().isEmpty()) {
            return block.payload().isEmpty() ? Bits.EMPTY : null;
        }
        ClassLayout layout = type.getValue().layout();
        try {
            return layout.write(namedLayout(type.getKey(), layout).read(block));
        } catch (WireException e) {
            return null;
        }
    }

    private NamedLayout namedLayout(String name, ClassLayout layout) {
        return named.computeIfAbsent(name, unused -> new NamedLayout(name, layout));
    }
}
