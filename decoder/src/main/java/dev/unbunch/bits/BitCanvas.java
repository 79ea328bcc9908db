package dev.unbunch.bits;

import java.nio.charset.StandardCharsets;

/** A copy of some bits in which runs are overwritten in place. A run is named by a view of the original. */
public final class BitCanvas {
    private final Bits original;
    private final byte[] bytes;

    public BitCanvas(Bits original) {
        this.original = original;
        bytes = original.toBytes();
    }

    /** Overwrites a run, which must be a view of the original and as long as its replacement. */
    public BitCanvas put(Bits run, Bits replacement) {
        int offset = run.isEmpty() ? 0 : run.offsetIn(original);
        if (offset < 0 || run.length() != replacement.length()) {
            throw new IllegalArgumentException("a replacement must fit a run of the original");
        }
        for (int done = 0; done < run.length(); ) {
            int at = offset + done;
            int width = Math.min(Byte.SIZE - (at & 7), run.length() - done);
            int mask = ((1 << width) - 1) << (at & 7);
            bytes[at >>> 3] = (byte) ((bytes[at >>> 3] & ~mask) | (replacement.peek(done, width) << (at & 7)));
            done += width;
        }
        return this;
    }

    public BitCanvas blank(Bits run) {
        return put(run, zeros(run.length()));
    }

    /** Overwrites a string's characters in their own width, with text of as many characters. */
    public BitCanvas put(Bits characters, String text) {
        boolean wide = characters.length() == text.length() * Character.SIZE;
        return put(characters, Bits.of(text.getBytes(wide ? StandardCharsets.UTF_16LE : StandardCharsets.ISO_8859_1)));
    }

    public static Bits zeros(int length) {
        return Bits.of(new byte[(length + 7) >>> 3]).slice(0, length);
    }

    /** A view of what it now holds. */
    public Bits toBits() {
        return Bits.of(bytes).slice(0, original.length());
    }
}
