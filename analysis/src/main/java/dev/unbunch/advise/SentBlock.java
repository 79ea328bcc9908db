package dev.unbunch.advise;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.session.ReplicatedObject;
import java.util.ArrayList;
import java.util.List;

/** A content block, and the header bits that it still costs on the wire. */
final class SentBlock {
    /** The bit before a list of properties, and the handle that ends it. */
    private static final int LIST_BITS = 1 + Byte.SIZE;

    final SentBunch bunch;
    final ReplicatedObject object;
    final String className;
    final List<SentMember> members = new ArrayList<>(0);

    /** Whether it holds anything besides {@link #members}. Its header then stays, whatever becomes of those. */
    boolean holdsMore;

    /** Whether it holds a movement, or stops being readable where one could stand. */
    boolean mayMove;

    private int headerBits;
    private int length;

    /** {@code headerBits} leave out the length, since a recording's differs from the wire's. */
    SentBlock(SentBunch bunch, ReplicatedObject object, String className, int headerBits, boolean hasProperties) {
        this.bunch = bunch;
        this.object = object;
        this.className = className;
        length = hasProperties ? LIST_BITS : 0;
        this.headerBits = headerBits + length;
    }

    /** Takes its members as complete. */
    void measure(int unreadBits) {
        length += unreadBits;
        for (SentMember member : members) {
            length += member.bits();
        }
        headerBits += BitWriter.packedWidth(length);
    }

    int headerBits() {
        return headerBits;
    }

    boolean isDropped() {
        return headerBits == 0;
    }

    /** Its content goes into another block. Returns the bits saved. */
    int dropHeader() {
        int bits = headerBits;
        headerBits = 0;
        length = 0;
        return bits;
    }

    int dropIfEmpty() {
        for (SentMember member : members) {
            if (!member.isDropped()) {
                return 0;
            }
        }
        return holdsMore ? 0 : dropHeader() + bunch.dropIfEmpty();
    }

    /** How much narrower its length would be written with that many bits less. */
    int lengthSaving(int fewer) {
        return BitWriter.packedWidth(length) - BitWriter.packedWidth(Math.max(0, length - fewer));
    }

    /** Only the first member that shrinks is credited with a narrower length. */
    void noteShortened() {
        length = 0;
    }
}
