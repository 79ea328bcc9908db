package dev.unbunch.session;

import java.util.Locale;

/** What the peer said about a packet. */
public enum Delivery {
    ACKNOWLEDGED,
    /** Reported as not received: lost after the tap, or received and discarded. */
    REFUSED,
    UNKNOWN;

    private final String label = name().toLowerCase(Locale.ROOT);

    public String label() {
        return label;
    }
}
