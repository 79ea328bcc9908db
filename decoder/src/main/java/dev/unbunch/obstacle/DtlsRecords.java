package dev.unbunch.obstacle;

import dev.unbunch.bits.Bits;

/** The records of DTLS 1.0 and 1.2: a type, the version, an epoch, a sequence number, and a length with that many bytes. */
final class DtlsRecords {
    private static final int HEADER_BITS = 13 * Byte.SIZE;
    private static final int FIRST_TYPE = 20;
    private static final int APPLICATION_DATA = 23;

    private DtlsRecords() {}

    /** Whether records fill these bits exactly. */
    static boolean fill(Bits bits) {
        int at = 0;
        while (at + HEADER_BITS <= bits.length()) {
            int type = Bytes.u8(bits.slice(at, HEADER_BITS), 0);
            int version = Bytes.bigU16(bits.slice(at, HEADER_BITS), 1);
            if (type < FIRST_TYPE || type > APPLICATION_DATA || (version != 0xFEFD && version != 0xFEFF)) {
                return false;
            }
            at += HEADER_BITS + Byte.SIZE * Bytes.bigU16(bits.slice(at, HEADER_BITS), 11);
        }
        return at > 0 && at == bits.length();
    }

    static boolean areApplicationData(Bits bits) {
        return fill(bits) && Bytes.u8(bits, 0) == APPLICATION_DATA;
    }
}
