package dev.unbunch.obstacle;

import java.util.Locale;

/** What keeps a game's traffic from being read. */
public enum Obstacle {
    /** Encryption, compression or a changed format: the bytes do not say which. */
    UNKNOWN,
    /** Laid out as either of the two forms of AES that have a flag bit. */
    AES,
    AES_ECB,
    AES_GCM_BIT,
    AES_GCM_BYTE,
    DTLS,
    OODLE,
    STEAM_SOCKETS,
    STEAM_RELAY,
    EOS,
    WEBSOCKET;

    /** Whether a key file could open it. */
    public boolean mayYieldToKeys() {
        return switch (this) {
            case UNKNOWN, AES, AES_ECB, AES_GCM_BIT, AES_GCM_BYTE -> true;
            case DTLS, OODLE, STEAM_SOCKETS, STEAM_RELAY, EOS, WEBSOCKET -> false;
        };
    }

    /** As in JSON and the tables, such as {@code aes-gcm-bit}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
