package dev.unbunch.profile;

/** Bytes that a game or its socket layer puts before and after each datagram of one direction. */
public record Wrapper(int headBytes, int tailBytes) {
    public static final Wrapper NONE = new Wrapper(0, 0);
}
