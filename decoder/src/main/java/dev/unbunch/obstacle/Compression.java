package dev.unbunch.obstacle;

/** What the size fields of compressed packets add up to. Its components are keys of {@code summary --json}. */
public record Compression(long packets, long originalBytes, long compressedBytes) {
    public Compression plus(Compression other) {
        return new Compression(
                packets + other.packets, originalBytes + other.originalBytes, compressedBytes + other.compressedBytes);
    }

    /** The share of those packets' bytes that was saved, from 0 to 1. */
    public double saving() {
        return 1 - (double) compressedBytes / originalBytes;
    }
}
