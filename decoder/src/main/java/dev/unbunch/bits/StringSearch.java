package dev.unbunch.bits;

import java.util.ArrayList;
import java.util.List;

/** Finds the engine's strings, at any bit offset, in bits whose layout is not known. */
public final class StringSearch {
    private StringSearch() {}

    /** A string, and the bits of its characters without the length and the terminator. */
    public record Found(String text, Bits characters) {}

    /** Those with a length that fits, no control character, and their terminator. */
    public static List<String> in(Bits bits) {
        return locate(bits).stream().map(Found::text).toList();
    }

    public static List<Found> locate(Bits bits) {
        List<Found> found = new ArrayList<>();
        for (int at = 0; at + Integer.SIZE < bits.length(); at++) {
            long count = (int) bits.peek(at, Integer.SIZE);
            int unit = count < 0 ? Character.SIZE : Byte.SIZE;
            long end = at + Integer.SIZE + Math.abs(count) * unit;
            if (Math.abs(count) > 1
                    && end <= bits.length()
                    && bits.peek((int) end - unit, unit) == 0
                    && isText(bits, at + Integer.SIZE, (int) end - unit, unit)) {
                found.add(new Found(
                        new BitReader(bits.slice(at, (int) end - at)).string("text"),
                        bits.slice(at + Integer.SIZE, (int) end - unit - at - Integer.SIZE)));
                at = (int) end - 1;
            }
        }
        return found;
    }

    /** The engine sends narrow only what is ASCII. */
    private static boolean isText(Bits bits, int from, int to, int unit) {
        for (int at = from; at < to; at += unit) {
            int code = (int) bits.peek(at, unit);
            if (Character.isISOControl(code) || (unit == Byte.SIZE && code >= 0x80)) {
                return false;
            }
        }
        return true;
    }
}
