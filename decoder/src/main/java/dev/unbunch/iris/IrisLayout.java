package dev.unbunch.iris;

import dev.unbunch.profile.Release;
import java.util.List;

/** The releases whose Iris layout is known, the likeliest first. Only that of 5.6 has met real bytes. */
public enum IrisLayout {
    V5_6("5.6"),
    V5_5("5.5"),
    V5_4("5.4");

    private final String release;

    IrisLayout(String release) {
        this.release = release;
    }

    public Release release() {
        return Release.named(release);
    }

    /** The releases that may write it. What 5.7 writes is not known. */
    public List<Release> releases() {
        return this == V5_6 ? List.of(release(), Release.named("5.7")) : List.of(release());
    }

    /** Whether a token says which end made it, and a batch's exports define tokens. */
    public boolean hasSharedTokens() {
        return this != V5_4;
    }

    int tokenTypeBits() {
        return this == V5_4 ? 2 : 3;
    }

    int batchSizeBits(boolean huge) {
        return this == V5_4 ? 20 : huge ? 32 : 16;
    }

    int attachmentIndexBits() {
        return this == V5_4 ? 8 : 10;
    }

    @Override
    public String toString() {
        return release;
    }
}
