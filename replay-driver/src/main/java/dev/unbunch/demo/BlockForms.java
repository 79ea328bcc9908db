package dev.unbunch.demo;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.codec.TagForm;
import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.BlockContent;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.ClassDecoder;
import dev.unbunch.layout.Linker;
import dev.unbunch.layout.ObjectClass;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;
import dev.unbunch.recorded.NamedLayout;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the content blocks of a recording from the wire's form into the engine's named form, and back. */
public final class BlockForms {
    /** A block that was read whole, the codec that read it, and whether that codec's movement precision is certain. */
    record Known(String name, BlockCodec codec, BlockContent content, boolean statedMovement) {}

    private final Schema schema;
    private final Profile profile;
    private final Linker linker;
    private final Map<String, ClassDecoder> decoders = new HashMap<>();
    private final Map<String, NamedLayout> named = new HashMap<>();

    public BlockForms(Schema schema, Profile profile) {
        this.schema = schema;
        this.profile = profile;
        linker = new Linker(schema, profile);
    }

    /** The name under which a reader looks for a block's class, and that class's decoder if it is wholly known. */
    private Map.@Nullable Entry<String, ClassDecoder> classOf(ContentBlock block, Spawn actor, GuidCache objects) {
        ObjectClass type = ObjectClass.of(block, actor, block.classGuid(), objects, schema);
        BlockCodec codec = linker.codec(type.className());
        if (codec == null
                || !codec.layout().isRecordable()
                || block.target() == ContentBlock.Target.DELETED_SUBOBJECT) {
            return null;
        }
        String name = codec.layout().name();
        return Map.entry(
                Objects.requireNonNullElse(type.objectName(), name),
                decoders.computeIfAbsent(name, unused -> new ClassDecoder(codec)));
    }

    /** Null unless the schema reads the block to its last bit. */
    @Nullable
    Known read(ContentBlock block, Spawn actor, GuidCache objects) {
        Map.Entry<String, ClassDecoder> type = classOf(block, actor, objects);
        try {
            BlockReading reading = type == null
                    ? null
                    : type.getValue().read(block, new ClassDecoder.KnownOrigin(null, false), TagForm.UNKNOWN, null);
            return type == null || reading == null || !reading.exact()
                    ? null
                    : new Known(
                            type.getKey(),
                            reading.codec(),
                            reading.content(block.hasProperties(), true),
                            !type.getValue().guessesMovement());
        } catch (WireException e) {
            return null;
        }
    }

    /** Also gives {@code exports} the groups of a class that is written for the first time. */
    Bits toNamed(Known block, FieldExports exports) {
        boolean first = !named.containsKey(block.name);
        NamedLayout layout = namedLayout(block.name, block.codec);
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
        BlockCodec wire = type.getValue().codec();
        try {
            return wire.write(namedLayout(type.getKey(), wire).read(block));
        } catch (WireException e) {
            return null;
        }
    }

    private NamedLayout namedLayout(String name, BlockCodec wire) {
        return named.computeIfAbsent(name, unused -> new NamedLayout(name, wire));
    }
}
