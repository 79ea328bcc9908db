package dev.unbunch.diagnose;

import org.jspecify.annotations.Nullable;

/** When one server last sent and was last sent anything, on any connection. */
final class ServerActivity {
    long lastSent;
    long lastPacket;

    /** Packets that its clients have sent since. */
    long unanswered;

    /** The end of the latest pause that was one on every connection. */
    long hitchEnd;

    final Evidence hitches = new Evidence();
    long longestHitch;

    @Nullable
    Reporter firstWitness;

    boolean reported;
}
