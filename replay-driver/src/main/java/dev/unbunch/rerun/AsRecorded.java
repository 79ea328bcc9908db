package dev.unbunch.rerun;

/** Why a call, or a part of it, is sent as it was recorded although it may hold a time or an object. */
enum AsRecorded {
    UNKNOWN_CALL("a call with unknown parameters; if it is a move or names an object, that is not rewritten"),
    UNREADABLE_MOVE("a move whose stock fields cannot be read, so its time is not rewritten"),
    EARLIER_MOVES("a move with fields of the game's own, behind which a pending or old move may keep its time"),
    UNWRITABLE("a call that would not read the same if it were written anew");

    final String reason;

    AsRecorded(String reason) {
        this.reason = reason;
    }
}
