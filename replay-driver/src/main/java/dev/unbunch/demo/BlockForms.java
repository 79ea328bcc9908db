package dev.unbunch.demo;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.NetObject;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.BlockReading;
import dev.unbunch.schema.ClassDecoder;
import dev.unbunch.schema.ClassLayout;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.NamedLayout;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the content blocks of a recording from the wire's form into the engine's named form, and back. */
public final class BlockForms {
    /** A block that was read whole, the layout that read it, and whether that layout's movement precision is certain. */
    record Known(String name, ClassLayout layout, ClassLayout.Content content, boolean statedMovement) {}

    private final Schema schema;
    private final Profile profile;
    private final Map<String, ClassDecoder> decoders = new HashMap<>();
    private final Map<String, NamedLayout> named = new HashMap<>();

    public BlockForms(Schema schema, Profile profile) {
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

    /** A bunch of any session as it was on the wire. Null if it is named, and the schema is not the one that named it. */
    public @Nullable Bunch inWireForm(
            Connection connection, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        DemoHeader recording = connection.recording();
        Spawn spawn = actor == null ? null : actor.spawn();
        if (content == null || spawn == null || recording == null || recording.isWireForm()) {
            return bunch;
        }
        List<ContentBlock> blocks = new ArrayList<>();
        for (ContentBlock block : content.blocks()) {
            Bits payload = toWire(block, spawn, connection.objects());
            if (payload == null) {
                return null;
            }
            blocks.add(block.withPayload(payload));
        }
        return bunch.withPayload(content.withBlocks(blocks).toBits(Direction.SERVER_TO_CLIENT, profile));
    }

    private @Nullable Bits toWire(ContentBlock block, Spawn actor, GuidCache objects) {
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
