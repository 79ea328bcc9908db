package dev.unbunch.text;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;

/** Doubles in the fewest digits that read back exactly. They avoid the exponent where they can, as times such as 0.0004 are common. */
final class Decimals {
    /** Quantized vectors, and rotators of a byte an axis, have at most five decimal places. */
    private static final int SCALE = 100_000;

    private Decimals() {}

    static StringBuilder append(StringBuilder out, double number) {
        double size = Math.abs(number);
        long scaled = (long) (size * SCALE + 0.5);
        if (size < 1e7 && (double) scaled / SCALE == size) {
            if (Double.doubleToRawLongBits(number) < 0) {
                out.append('-');
            }
            out.append((int) (scaled / SCALE)).append('.');
            int rest = (int) (scaled % SCALE);
            do {
                out.append((char) ('0' + rest / (SCALE / 10)));
                rest = rest % (SCALE / 10) * 10;
            } while (rest != 0);
            return out;
        }
        if (size >= 1e-9 && size < 1e15) {
            // Jackson finds the digits several times as fast as Java 17 does.
            String text = NumberOutput.toString(number, true);
            return out.append(
                    text.indexOf('E') < 0
                            ? text
                            : new BigDecimal(text).stripTrailingZeros().toPlainString());
        }
        return out.append(number);
    }
}
