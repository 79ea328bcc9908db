package dev.unbunch.bench;

import java.math.BigDecimal;

/** The ratio that a row of the table aims for. */
record Target(double ratio, boolean isCeiling) {
    static Target atMost(double ratio) {
        return new Target(ratio, true);
    }

    static Target atLeast(double ratio) {
        return new Target(ratio, false);
    }

    boolean isMetBy(double measured) {
        return isCeiling ? measured <= ratio : measured >= ratio;
    }

    @Override
    public String toString() {
        return (isCeiling ? "" : "at least ")
                + BigDecimal.valueOf(ratio).stripTrailingZeros().toPlainString();
    }
}
