package dev.unbunch.bits;

/** Bits that break the protocol. It has no stack trace: it describes the input, and inference raises it often. */
public final class WireException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int bitOffset;
    private final String reason;

    public WireException(int bitOffset, String reason) {
        super(reason, null, false, false);
        this.bitOffset = bitOffset;
        this.reason = reason;
    }

    /** Where reading stopped, counted from the start of what was being read. */
    public int bitOffset() {
        return bitOffset;
    }

    public String reason() {
        return reason;
    }
}
