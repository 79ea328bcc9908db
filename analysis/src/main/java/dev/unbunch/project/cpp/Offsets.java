package dev.unbunch.project.cpp;

/**
 * Ranks the members of a class by memory offset, as far as that decides their order on the wire: bit fields that share
 * a byte have the same rank. It packs them as Microsoft's compiler does.
 */
final class Offsets {
    private int nextRank;
    private int unitRank;
    private int unitBits;
    private int usedBits;

    /** The rank of a member that is no bit field. */
    int whole() {
        unitBits = 0;
        return nextRank++;
    }

    /** The rank of a bit field of this width, in an integer of this many bits. */
    int bitField(int storageBits, int width) {
        if (storageBits != unitBits || usedBits + width > unitBits) {
            unitRank = nextRank;
            nextRank += storageBits / Byte.SIZE;
            unitBits = storageBits;
            usedBits = 0;
        }
        int rank = unitRank + usedBits / Byte.SIZE;
        usedBits += width;
        return rank;
    }
}
