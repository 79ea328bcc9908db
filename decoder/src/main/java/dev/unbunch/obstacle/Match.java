package dev.unbunch.obstacle;

/** How well a flow fits a transport. */
enum Match {
    NONE,
    /** Other programs' traffic can look the same. */
    POSSIBLE,
    CERTAIN
}
