package dev.unbunch.diagnose;

import dev.unbunch.session.Connection;

/** Engine limits that the user has stated. 0 leaves one to the profile, or the rate to the client's Netspeed. */
public record Overrides(int reliableBuffer, int maxBunchBytes, int rate) {
    public static final Overrides NONE = new Overrides(0, 0, 0);

    int reliableBuffer(Connection connection) {
        return reliableBuffer > 0
                ? reliableBuffer
                : connection.profile().limits().reliableBuffer();
    }

    int maxBunchBytes(Connection connection) {
        return maxBunchBytes > 0 ? maxBunchBytes : connection.profile().limits().maxBunchBytes();
    }
}
