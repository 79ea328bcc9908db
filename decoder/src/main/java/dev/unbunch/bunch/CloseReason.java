package dev.unbunch.bunch;

/** Why a channel closes. A record rather than an enum, because games and newer engines add reasons. */
public record CloseReason(int id) {
    public static final CloseReason DESTROYED = new CloseReason(0);
    public static final CloseReason DORMANCY = new CloseReason(1);

    public static final CloseReason RELEVANCY = new CloseReason(3);
    public static final CloseReason TEAR_OFF = new CloseReason(4);

    /** The bound of its wire encoding. */
    static final int LIMIT = 15;

    @Override
    public String toString() {
        return switch (id) {
            case 0 -> "Destroyed";
            case 1 -> "Dormancy";
            case 2 -> "LevelUnloaded";
            case 3 -> "Relevancy";
            case 4 -> "TearOff";
            default -> "Reason" + id;
        };
    }
}
