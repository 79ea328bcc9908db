package dev.unbunch.arena;

import dev.unbunch.driver.DriverSettings;

/** What a stock server checks before it runs one client's move, and how many moves failed each check. */
public final class MoveChecks {
    /** How many seconds a client's clock may gain on the server's. */
    private static final double MAX_LEAD = 0.5;

    private boolean possessed;
    private float lastTime;
    private long lastArrival;
    private double lead;
    private long accepted;
    private long unpossessed;
    private long stale;
    private long early;

    void acknowledgePossession(boolean ofItsPawn) {
        possessed = ofItsPawn;
    }

    /** The time of the last move that was accepted. */
    float lastTime() {
        return lastTime;
    }

    /** Whether a move is later than all before it. One that a client merely repeats is not, and that is no fault. */
    boolean isNew(Move move) {
        return move.time() > 0 && Float.isFinite(move.time()) && (accepted == 0 || move.since(lastTime) > 0);
    }

    /** Whether to run a move that arrived at {@code now}. */
    boolean accept(Move move, long now) {
        if (!possessed) {
            unpossessed++;
            return false;
        }
        if (!isNew(move)) {
            stale++;
            return false;
        }
        lead += accepted == 0 ? 0 : move.since(lastTime) - (double) (now - lastArrival) / DriverSettings.SECOND;
        lastTime = move.time();
        lastArrival = now;
        if (lead > MAX_LEAD) {
            lead = 0;
            early++;
            return false;
        }
        accepted++;
        return true;
    }

    public long accepted() {
        return accepted;
    }

    /** Moves that came while the client had not acknowledged the pawn that it was given. */
    public long unpossessed() {
        return unpossessed;
    }

    /** Moves whose time did not rise. */
    public long stale() {
        return stale;
    }

    /** Moves at which the client's clock had gained too much on the server's. */
    public long early() {
        return early;
    }

    @Override
    public String toString() {
        return accepted + " moves run; refused: " + stale + " whose time did not rise, " + early
                + " ahead of the clock, " + unpossessed + " before the pawn was acknowledged";
    }
}
