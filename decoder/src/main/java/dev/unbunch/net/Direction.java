package dev.unbunch.net;

/** Which way a packet travels. Several fields exist in one direction only, so parsing needs it. */
public enum Direction {
    CLIENT_TO_SERVER("c2s"),
    SERVER_TO_CLIENT("s2c");

    private final String label;

    Direction(String label) {
        this.label = label;
    }

    /** {@code c2s} or {@code s2c}. */
    public String label() {
        return label;
    }

    /** {@code client} or {@code server}. */
    public String sender() {
        return fromServer() ? "server" : "client";
    }

    public boolean fromServer() {
        return this == SERVER_TO_CLIENT;
    }

    public Direction reverse() {
        return fromServer() ? CLIENT_TO_SERVER : SERVER_TO_CLIENT;
    }
}
