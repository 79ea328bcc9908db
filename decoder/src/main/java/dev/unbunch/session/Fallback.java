package dev.unbunch.session;

import org.jspecify.annotations.Nullable;

/**
 * One of the engine's own classes that a connection's bytes contradict, as happens where a game has edited the engine.
 *
 * @param object the game's class or object whose block showed it
 * @param readAs the ancestor by which that class is read from then on; null if none fits
 * @param packetNumber the packet with that block
 */
public record Fallback(
        String stockClass, String object, @Nullable String readAs, long packetNumber, String reason) {}
