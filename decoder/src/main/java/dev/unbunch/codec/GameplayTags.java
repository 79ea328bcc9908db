package dev.unbunch.codec;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Name;
import dev.unbunch.bits.WireException;
import dev.unbunch.bits.WireFault;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.List;
import java.util.Map;

/** A gameplay tag, and the types that hold tags. A tag's value is its index, its name, or its token. */
final class GameplayTags {
    /** From this network version on, a tag says which form it has. */
    private static final int SAYS_ITS_FORM = 36;

    /** The text of a token travels among the custom exports. */
    private static final Codec TOKEN = Archive.codec(ar ->
            ar.partIf(((Value.Int) ar.part("token", Scalars.PACKED)).value() != 0, "server", Scalars.BOOL));

    static final Codec TAG = new Leaf<>(Value.class, Scalars.NAME.zero(), GameplayTags::read, GameplayTags::write);

    private static final Value NO_TAGS = new Value.Array(List.of());

    static final Codec CONTAINER = new Leaf<>(
            Value.class,
            NO_TAGS,
            (in, field, encoding) ->
                    in.bit("empty") ? NO_TAGS : notEmpty(encoding).read(in, field, encoding),
            (out, tags, encoding) -> {
                out.bit(tags.equals(NO_TAGS));
                if (!tags.equals(NO_TAGS)) {
                    notEmpty(encoding).write(out, tags, encoding);
                }
            });

    /** Despite its name, it sends no counts. */
    static final Codec COUNT_MAP = ArrayCodec.counted(5, TAG);

    static final Codec CUE_PROXY = ArrayCodec.counted(5, Archive.codec(ar -> {
        ar.part("tag", TAG);
        ar.partIf(ar.since(4, 27) && ar.flagFor("location", Integer.SIZE, false), "location", Geometry.WHOLE);
    }));

    private static final Codec REMOVED = new ArrayCodec(Scalars.PACKED, TAG);
    private static final Codec CHANGED = new ArrayCodec(Scalars.PACKED, Archive.codec(ar -> {
        ar.part("tag", TAG);
        ar.partIf(ar.has("count"), "count", Scalars.PACKED);
    }));

    /** A custom-delta field, so it starts with the bit that all those do. Its layout is known from real bytes alone. */
    static final Codec COUNT_CONTAINER = Archive.codec(ar -> {
        ar.flagFor("changed", 1, false);
        ar.part("removed", REMOVED);
        ar.part("changed", CHANGED);
    });

    private GameplayTags() {}

    private static Codec notEmpty(Encoding encoding) {
        return ArrayCodec.counted(
                encoding.tags() instanceof TagForm.Exported exported
                        ? exported.countBits()
                        : TagForm.DEFAULT_COUNT_BITS,
                TAG);
    }

    private static Value read(BitReader in, String field, Encoding encoding) {
        boolean says = encoding.profile().networkVersion() >= SAYS_ITS_FORM;
        if (says ? !in.bit("is an index") : encoding.tags() instanceof TagForm.Names) {
            return (says && in.bit("is a token") ? TOKEN : Scalars.NAME).read(in, field, encoding);
        } else if (encoding.tags() instanceof TagForm.Indexes indexes) {
            int index = in.uint(field, indexes.bits());
            // The count plus one stands for no tag.
            if (index - 1 > indexes.count()) {
                throw new WireException(in.position(), "tag " + index + " is beyond the list", WireFault.TAG_WIDTH);
            }
            String name = indexes.names().get(index);
            return name == null ? new Value.Int(index) : new Value.Named(new Name.Spelled(name, 0));
        } else if (encoding.tags() instanceof TagForm.Exported exported) {
            return readExported(in, field, exported.tags());
        }
        throw new WireException(in.position(), "the width of the game's tags is not known", WireFault.TAG_WIDTH);
    }

    private static Value readExported(BitReader in, String field, FieldExports.Group tags) {
        int index = in.packed(field);
        FieldExports.Field export = tags.field(index);
        if (export == null && index != noTag(tags)) {
            throw in.error("tag " + index + " was never exported");
        }
        return export == null ? TAG.zero() : new Value.Named(new Name.Spelled(export.name(), 0));
    }

    private static long noTag(FieldExports.Group tags) {
        return tags.slots() + 1L;
    }

    private static long indexOf(Value tag, FieldExports.Group tags) {
        if (tag.equals(TAG.zero())) {
            return noTag(tags);
        }
        String name = ((Value.Named) tag).name().toString();
        return tags.fields().values().stream()
                .filter(export -> export.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the tag " + name + " was not exported"))
                .handle();
    }

    /** A tag that was named from the project's list is sent as its index again. */
    private static Value asSent(Value tag, TagForm form) {
        if (tag instanceof Value.Named named && form instanceof TagForm.Indexes indexes) {
            for (Map.Entry<Integer, String> listed : indexes.names().entrySet()) {
                if (listed.getValue().equals(named.name().toString())) {
                    return new Value.Int(listed.getKey());
                }
            }
        }
        return tag;
    }

    private static void write(BitWriter out, Value value, Encoding encoding) {
        Value tag = asSent(value, encoding.tags());
        if (encoding.tags() instanceof TagForm.Exported exported) {
            out.uint(1, encoding.profile().networkVersion() >= SAYS_ITS_FORM ? 1 : 0)
                    .packed(indexOf(tag, exported.tags()));
            return;
        }
        if (encoding.profile().networkVersion() >= SAYS_ITS_FORM) {
            out.bit(tag instanceof Value.Int);
            if (!(tag instanceof Value.Int)) {
                out.bit(tag instanceof Struct);
            }
        }
        if (tag instanceof Value.Int index) {
            out.uint(index.value(), ((TagForm.Indexes) encoding.tags()).bits());
        } else {
            (tag instanceof Struct ? TOKEN : Scalars.NAME).write(out, tag, encoding);
        }
    }
}
