package dev.unbunch.iris;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;

/**
 * How the entries of one stream are written.
 *
 * @param debugFeatures a sum of {@link #OBJECT_SIZES} and {@link #SENTINELS}, which only 5.6 has
 * @param huge whether they are the content of a huge object
 */
record Dialect(IrisLayout layout, int debugFeatures, boolean huge) {
    static final int OBJECT_SIZES = 1;
    static final int SENTINELS = 2;

    static int readFeatures(BitReader in, IrisLayout layout) {
        return layout == IrisLayout.V5_6 ? in.uint("debug features", 2) : 0;
    }

    void writeFeatures(BitWriter out) {
        if (layout == IrisLayout.V5_6) {
            out.uint(debugFeatures, 2);
        }
    }

    boolean hasObjectSizes() {
        return (debugFeatures & OBJECT_SIZES) != 0;
    }

    void readSentinel(BitReader in) {
        if ((debugFeatures & SENTINELS) != 0) {
            in.uint("sentinel", Byte.SIZE);
        }
    }

    /** Its value is not known, so it is written as zeros and never checked. */
    void writeSentinel(BitWriter out) {
        if ((debugFeatures & SENTINELS) != 0) {
            out.uint(0, Byte.SIZE);
        }
    }
}
