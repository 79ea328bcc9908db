package dev.unbunch.bits;

import dev.unbunch.api.Internal;

/** Bits that break the protocol. It has no stack trace: it describes the input, and inference raises it often. */
public final class WireException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int bitOffset;
    private final String reason;

    private final WireFault fault;

    public WireException(int bitOffset, String reason) {
        this(bitOffset, reason, WireFault.MALFORMED);
    }

    @Internal
    public WireException(int bitOffset, String reason, WireFault fault) {
        super(reason, null, false, false);
        this.fault = fault;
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

    @Internal
    public WireFault fault() {
        return fault;
    }
}
