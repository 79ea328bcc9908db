package dev.unbunch.replication;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.iris.Batch;
import dev.unbunch.iris.BatchObject;
import dev.unbunch.iris.Blob;
import dev.unbunch.iris.IrisBunch;
import dev.unbunch.iris.IrisLayout;
import org.jspecify.annotations.Nullable;

/** Finds one connection's Iris layout: the one in which its bunches end exactly. */
final class IrisLayouts {
    /** In an unknown version a bunch fits now and then, and is then misread. So the fits must not fall this far behind. */
    private static final int MAX_LEAD_OF_MISFITS = 2;

    /** Bounds the score, so that a long run of either kind is soon outweighed. */
    private static final int MEMORY = 16;

    private IrisLayout likeliest = IrisLayout.V5_6;
    private boolean shown;
    private int score;
    private @Nullable WireException failure;

    /** Null if no layout reads it, or if too few have been read to believe this one. */
    @Nullable
    IrisBunch read(Bits payload) {
        IrisBunch bunch = null;
        try {
            bunch = IrisBunch.read(new BitReader(payload), likeliest);
        } catch (WireException e) {
            failure = e;
        }
        for (IrisLayout other : IrisLayout.values()) {
            bunch = bunch != null || other == likeliest || isSettled() ? bunch : IrisBunch.tryRead(payload, other);
        }
        boolean telling = bunch != null
                && bunch.hasBatches()
                && bunch.entries().stream().allMatch(entry -> !(entry instanceof Batch batch) || isTelling(batch));
        // A stream of the game's own takes whatever is left, so nothing need end exactly there.
        if (bunch == null
                || (!telling
                        && !shown
                        && (bunch.hasBatches() || !bunch.gameStreams().isEmpty()))) {
            score = Math.max(-MEMORY, score - 1);
            return null;
        } else if (telling) {
            likeliest = bunch.layout();
            score = Math.min(MEMORY, score + 1);
            shown |= score >= -MAX_LEAD_OF_MISFITS;
        }
        return score >= -MAX_LEAD_OF_MISFITS ? bunch : null;
    }

    /**
     * A batch has a size, so it may end exactly though its objects are misread, as when a later version adds a bit in
     * front of them. What comes of that is a blob of the game's own, which takes whatever is left, or an object that
     * says nothing, behind which any bits pass for a subobject.
     */
    private static boolean isTelling(Batch batch) {
        return batch.objects().stream().allMatch(IrisLayouts::saysSomething);
    }

    private static boolean saysSomething(BatchObject object) {
        return object.attachments().isEmpty()
                ? object.state() != null || object.endFlags() != 0
                : object.attachments().stream()
                        .allMatch(one -> one.blob() != null && !(one.blob() instanceof Blob.OfGame));
    }

    /** Whether so many bunches have fitted that one which does not is damaged. */
    boolean isSettled() {
        return score >= MEMORY / 2;
    }

    /** Null until a batch has shown it, and while most bunches fit none. */
    @Nullable
    IrisLayout layout() {
        return shown && score >= -MAX_LEAD_OF_MISFITS ? likeliest : null;
    }

    /** Why the likeliest layout last failed. */
    WireException failure() {
        return requireNonNull(failure);
    }
}
