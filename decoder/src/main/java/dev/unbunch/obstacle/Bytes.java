package dev.unbunch.obstacle;

import dev.unbunch.bits.Bits;

/** Reads the fields of protocols that are laid out in bytes. Indexes count bytes, and the caller has checked them. */
final class Bytes {
    private Bytes() {}

    static int u8(Bits bits, int index) {
        return (int) bits.peek(Byte.SIZE * index, Byte.SIZE);
    }

    static int bigU16(Bits bits, int index) {
        return u8(bits, index) << 8 | u8(bits, index + 1);
    }

    static int littleU16(Bits bits, int index) {
        return (int) bits.peek(Byte.SIZE * index, Short.SIZE);
    }

    static long littleU32(Bits bits, int index) {
        return bits.peek(Byte.SIZE * index, Integer.SIZE);
    }

    /** This one checks the length itself. */
    static boolean holds(Bits bits, int index, Bits expected) {
        return Byte.SIZE * index + expected.length() <= bits.length()
                && bits.peek(Byte.SIZE * index, expected.length()) == expected.peek(0, expected.length());
    }
}
