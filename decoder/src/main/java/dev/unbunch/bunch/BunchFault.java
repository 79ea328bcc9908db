package dev.unbunch.bunch;

/** A breach of the rules for reliable order and fragments. */
public enum BunchFault {
    QUEUE_FULL("too many reliable bunches wait for a missing one", "MaxReliableExceeded"),
    INITIAL_INTERRUPTS_RELIABLE(
            "a first fragment arrived while a reliable bunch was unfinished", "PartialInitialReliableDestroy"),
    RELIABLE_OUT_OF_PLACE("a reliable fragment does not continue the unfinished bunch", "PartialMergeReliableDestroy"),
    INITIAL_NOT_BYTE_ALIGNED("a first fragment is not a whole number of bytes", "PartialInitialNonByteAligned"),
    NOT_BYTE_ALIGNED("a fragment before the last is not a whole number of bytes", "PartialNonByteAligned"),
    FINAL_HAS_EXPORTS("a last fragment has the exports flag", "PartialFinalPackageMapExports"),
    TOO_LARGE("fragments add up to more than the largest bunch", "PartialTooLarge");

    private final String description;
    private final String closeResult;

    BunchFault(String description, String closeResult) {
        this.description = description;
        this.closeResult = closeResult;
    }

    public String description() {
        return description;
    }

    /** The name that an endpoint gives in its CloseReason message. */
    public String closeResult() {
        return closeResult;
    }
}
