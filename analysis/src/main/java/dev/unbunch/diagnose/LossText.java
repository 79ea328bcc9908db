package dev.unbunch.diagnose;

import dev.unbunch.text.Units;

/** Says on which side of the capturing host packets were lost. */
public final class LossText {
    private static final String BEFORE = " lost before reaching the capturing host";
    private static final String AFTER = " captured, but then lost or discarded by the receiver";

    private LossText() {}

    /** A clause with no full stop. At least one of the counts is above 0. */
    public static String where(long before, long after) {
        if (after == 0) {
            return were(before) + BEFORE;
        }
        return (before == 0 ? "" : were(before) + BEFORE + ", and ") + were(after) + AFTER;
    }

    private static String were(long packets) {
        return Units.count(packets, "packet") + (packets == 1 ? " was" : " were");
    }
}
