package dev.unbunch.iris;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;

/** A string as Iris sends it. In a wide one each character is groups of seven bits, the highest first, with the top bit set on all but the last. */
public final class IrisText {
    /** The bit that says whether it is wide, and the count of its bytes. */
    public static final int HEADER_BITS = 17;

    private IrisText() {}

    static String read(BitReader in, String field) {
        boolean wide = in.bit("wide");
        byte[] bytes = in.bits(field, (long) Byte.SIZE * in.uint("length", 16)).toBytes();
        StringBuilder text = new StringBuilder();
        int character = 0;
        for (byte next : bytes) {
            character = wide ? (character << 7) | (next & 0x7F) : next & 0xFF;
            if (character > Character.MAX_CODE_POINT) {
                throw in.error("a text holds no character");
            }
            if (!wide || next >= 0) {
                text.appendCodePoint(character);
                character = 0;
            }
        }
        in.note(text);
        return text.toString();
    }

    public static void write(BitWriter out, String text) {
        boolean wide = text.chars().anyMatch(character -> character > 0x7F);
        BitWriter bytes = new BitWriter();
        text.codePoints().forEach(character -> {
            for (int shift = 14; shift > 0; shift -= 7) {
                if (character >>> shift != 0) {
                    bytes.uint(0x80 | ((character >>> shift) & 0x7F), Byte.SIZE);
                }
            }
            bytes.uint(character & 0x7F, Byte.SIZE);
        });
        out.bit(wide).uint(bytes.length() / Byte.SIZE, 16).bits(bytes.toBits());
    }

    /** The bytes that follow the header. */
    public static Bits characters(String text) {
        BitWriter out = new BitWriter();
        write(out, text);
        return out.toBits().slice(HEADER_BITS, out.length() - HEADER_BITS);
    }
}
