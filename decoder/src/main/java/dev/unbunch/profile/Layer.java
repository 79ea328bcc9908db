package dev.unbunch.profile;

/** A packet handler component, such as encryption or compression. It marks every data packet, also while idle. */
public enum Layer {
    /** One bit, set when the layer is active: AES, the bit form of AES-GCM, DTLS and Oodle. */
    FLAG_BIT("bit", 1),
    /** One byte, zero while the layer is idle: the byte form of AES-GCM. */
    FLAG_BYTE("byte", 8);

    private final String key;
    private final int width;

    Layer(String key, int width) {
        this.key = key;
        this.width = width;
    }

    /** Its name in a profile file. */
    public String key() {
        return key;
    }

    public int width() {
        return width;
    }
}
