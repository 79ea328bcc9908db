package dev.unbunch.codec;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.WireException;
import dev.unbunch.bits.WireFault;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;

/** A gameplay tag, and the types that hold tags. A tag's value is its index, its name, or its token. */
final class GameplayTags {
    /** From this network version on, a tag says which form it has. */
    private static final int SAYS_ITS_FORM = 36;

    /** The text of a token travels among the custom exports. */
    private static final Codec TOKEN = Archive.codec(ar ->
            ar.partIf(((Value.Int) ar.part("token", Scalars.PACKED)).value() != 0, "server", Scalars.BOOL));

    static final Codec TAG = new Leaf<>(Value.class, Scalars.NAME.zero(), GameplayTags::read, GameplayTags::write);

    private static final Codec NOT_EMPTY = ArrayCodec.counted(6, TAG);

    static final Codec CONTAINER = new Leaf<>(
            Value.class,
            NOT_EMPTY.zero(),
            (in, field, encoding) -> in.bit("empty") ? NOT_EMPTY.zero() : NOT_EMPTY.read(in, field, encoding),
            (out, tags, encoding) -> {
                out.bit(tags.equals(NOT_EMPTY.zero()));
                if (!tags.equals(NOT_EMPTY.zero())) {
                    NOT_EMPTY.write(out, tags, encoding);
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

    private static Value read(BitReader in, String field, Encoding encoding) {
        boolean says = encoding.profile().networkVersion() >= SAYS_ITS_FORM;
        if (says ? !in.bit("is an index") : encoding.tags() instanceof TagForm.Names) {
            return (says && in.bit("is a token") ? TOKEN : Scalars.NAME).read(in, field, encoding);
        } else if (encoding.tags() instanceof TagForm.Indexes indexes) {
            return new Value.Int(in.uint(field, indexes.bits()));
        }
        throw new WireException(in.position(), "the width of the game's tags is not known", WireFault.TAG_WIDTH);
    }

    private static void write(BitWriter out, Value tag, Encoding encoding) {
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
