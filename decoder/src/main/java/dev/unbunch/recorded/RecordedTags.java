package dev.unbunch.recorded;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.codec.Codec;
import dev.unbunch.codec.Encoding;
import dev.unbunch.codec.TagForm;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.value.Value;
import java.util.List;

/** Reads the values that may hold gameplay tags, in whichever form a recording has them. */
final class RecordedTags {
    /** The group that names the tags by their indexes. A game that sends tags by name has none. */
    static final String GROUP = "NetworkGameplayTagNodeIndex";

    /** The width of a container's count is a setting of the project. The default is first; Fortnite has 7. */
    private static final List<Integer> COUNT_BITS = List.of(TagForm.DEFAULT_COUNT_BITS, 7, 8, 5);

    private final FieldExports exports;
    private final Encoding encoding;
    private int likeliest;

    RecordedTags(FieldExports exports, Encoding encoding) {
        this.exports = exports;
        this.encoding = encoding;
    }

    /** Throws {@link WireException} unless, in some form, the value ends with its bits and every tag in it has a name. */
    Value read(Bits bits, Codec codec) {
        FieldExports.Group tags = exports.properties(GROUP);
        if (tags == null) {
            return NamedForm.readValue(bits, codec, encoding.with(TagForm.NAMES));
        }
        WireException failure = null;
        for (int tried = 0; tried < COUNT_BITS.size(); tried++) {
            int choice = (likeliest + tried) % COUNT_BITS.size();
            try {
                Value value = NamedForm.readValue(
                        bits, codec, encoding.with(new TagForm.Exported(tags, COUNT_BITS.get(choice))));
                likeliest = choice;
                return value;
            } catch (WireException e) {
                failure = e;
            }
        }
        throw requireNonNull(failure);
    }
}
