package dev.unbunch.profile;

/** The layouts of the stateless handshake. The layout also decides the prefix of every data packet. */
public enum HandshakeFormat {
    /** No packet handler at all: no handshake, no prefix and a single terminator. */
    NONE("none", -1, false),
    /** Up to 4.21: no restart bit, and a 32-bit timestamp. */
    V0_NO_RESTART("v0-no-restart", 0, false),
    /** About 4.22 to 4.24: a restart bit and a 32-bit timestamp. */
    V0_FLOAT("v0-float", 0, false),
    /** About 4.25 to 5.0: a 64-bit timestamp. */
    V0_DOUBLE("v0-double", 0, false),
    V1("v1", 1, false),
    V2("v2", 2, false),
    /** The features field arrived without a new version number, so versions 2 and 3 have two layouts. */
    V2_FEATURES("v2-features", 2, true),
    V3("v3", 3, false),
    V3_FEATURES("v3-features", 3, true),
    V4("v4", 4, true);

    private final String key;
    private final int version;
    private final boolean features;

    HandshakeFormat(String key, int version, boolean features) {
        this.key = key;
        this.version = version;
        this.features = features;
    }

    /** Its name in a profile file. */
    public String key() {
        return key;
    }

    public int version() {
        return version;
    }

    public boolean hasFeatures() {
        return features;
    }

    /** Whether every packet starts with the session id and the client id. */
    public boolean hasIds() {
        return version >= 3;
    }

    /** What a stock engine of that network version speaks. */
    public static HandshakeFormat stock(int networkVersion) {
        if (networkVersion >= 32) {
            return V4;
        } else if (networkVersion >= 30) {
            return V3;
        } else if (networkVersion >= 14) {
            return V0_DOUBLE;
        }
        return networkVersion >= 8 ? V0_FLOAT : V0_NO_RESTART;
    }
}
