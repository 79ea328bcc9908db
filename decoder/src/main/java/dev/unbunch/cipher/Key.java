package dev.unbunch.cipher;

import javax.crypto.spec.SecretKeySpec;

/** An AES-256 key. It prints as where it came from, so that no message can hold the key itself. */
public final class Key {
    public static final int BYTES = 32;

    final SecretKeySpec secret;
    private final String origin;

    /** {@code origin} is such as {@code line 3 of keys.txt}. */
    public Key(byte[] bytes, String origin) {
        if (bytes.length != BYTES) {
            throw new IllegalArgumentException("a key has " + BYTES + " bytes, not " + bytes.length);
        }
        secret = new SecretKeySpec(bytes, "AES");
        this.origin = origin;
    }

    @Override
    public String toString() {
        return origin;
    }
}
