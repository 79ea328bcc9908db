package dev.unbunch.advise;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplicatedObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A content block, and the header bits that it still costs on the wire. */
final class SentBlock {
    /** The bit before a list of properties, and the handle that ends it. */
    private static final int LIST_BITS = 1 + Byte.SIZE;

    final SentBunch bunch;
    final long subobject;

    /** What the update that fills it is about. */
    private @Nullable ReplicatedObject object;

    List<SentMember> members = List.of();

    /** The actor's next block whose update is still to come. */
    @Nullable
    SentBlock nextAwaited;

    /** Whether it holds anything besides {@link #members}. Its header then stays, whatever becomes of those. */
    boolean holdsMore;

    /** Whether it holds a movement, or stops being readable where one could stand. */
    boolean mayMove;

    private int headerBits;
    private int length;

    /** {@code headerBits} leave out the length, since a recording's differs from the wire's. */
    SentBlock(SentBunch bunch, long subobject, int headerBits) {
        this.bunch = bunch;
        this.subobject = subobject;
        this.headerBits = headerBits;
    }

    ReplicatedObject object() {
        return requireNonNull(object);
    }

    String className() {
        return requireNonNullElse(object().label(), bunch.className);
    }

    /** Takes its members as complete. */
    void measure(ObjectUpdate update, int unreadBits) {
        object = update.object();
        int listBits = update.hasProperties() ? LIST_BITS : 0;
        length = listBits + unreadBits;
        for (int i = 0; i < members.size(); i++) {
            length += members.get(i).bits();
        }
        headerBits += listBits + BitWriter.packedWidth(length);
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
