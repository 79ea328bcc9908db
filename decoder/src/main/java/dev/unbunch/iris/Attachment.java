package dev.unbunch.iris;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A blob that travels with an object.
 *
 * @param index its place in the object's order, which it keeps if it is sent again; or {@link #UNORDERED}
 * @param blob null for an unreliable one that was dropped, and only keeps its place
 * @param bits how many it took, where it was read
 */
public record Attachment(int index, @Nullable Blob blob, int bits) {
    public static final int UNORDERED = -1;

    /** A blob of the game's own ends the reading. {@code end} is where the object ends. */
    static List<Attachment> readAll(BitReader in, boolean namesRoot, Dialect dialect, int end) {
        List<Attachment> all = new ArrayList<>();
        boolean ordered = in.bit("has ordered");
        boolean unordered = in.bit("has unordered");
        if (!ordered && !unordered) {
            throw in.error("an object has attachments, and neither group holds one");
        }
        int width = dialect.layout().attachmentIndexBits();
        int index = -1;
        while (ordered || unordered) {
            int start = in.position();
            index = !ordered
                    ? UNORDERED
                    : in.bit("index given") ? in.uint("index", width) : (index + 1) & ((1 << width) - 1);
            Blob blob = !ordered || in.bit("has a blob") ? Blob.read(in, namesRoot, dialect, end) : null;
            all.add(new Attachment(index, blob, in.position() - start));
            if (blob instanceof Blob.OfGame) {
                break;
            }
            if (!in.bit("more")) {
                unordered &= ordered;
                ordered = false;
            }
        }
        return all;
    }

    /** The ordered ones must come first. */
    static void writeAll(List<Attachment> all, BitWriter out, IrisLayout layout) {
        out.bit(all.get(0).index != UNORDERED).bit(all.get(all.size() - 1).index == UNORDERED);
        for (int i = 0; i < all.size(); i++) {
            Attachment one = all.get(i);
            if (one.index != UNORDERED) {
                boolean given = i == 0 || all.get(i - 1).index + 1 != one.index;
                out.bit(given)
                        .uint(one.index, given ? layout.attachmentIndexBits() : 0)
                        .bit(one.blob != null);
            }
            if (one.blob != null) {
                Blob.write(one.blob, out, layout);
            }
            if (!(one.blob instanceof Blob.OfGame)) {
                out.bit(i + 1 < all.size() && (all.get(i + 1).index == UNORDERED) == (one.index == UNORDERED));
            }
        }
    }
}
