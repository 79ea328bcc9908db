package dev.unbunch.session;

import dev.unbunch.actor.Spawn;
import dev.unbunch.api.Internal;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.CloseReason;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** One life of an actor channel, from its opening to its close. */
public final class Actor {
    /** The {@link #channel} of an actor in a replication format that has no actor channels. */
    public static final int NO_CHANNEL = -1;

    private final int id;
    private final int channel;
    private final Arrival start;
    private final boolean opened;
    private final @Nullable Spawn spawn;
    private final @Nullable String className;
    private @Nullable String ancestor;
    private @Nullable String protocolId;
    private @Nullable Arrival closedAt;
    private @Nullable CloseReason closeReason;
    private long bunches;
    private long bits;
    private long clientBits;
    private long updates;
    private long allUpdates;
    private long lastUpdate;
    private long latestGap;
    private long longestGap;

    @Internal
    public Actor(
            int id, int channel, Arrival start, boolean opened, @Nullable Spawn spawn, @Nullable String className) {
        this.id = id;
        this.channel = channel;
        this.start = start;
        this.opened = opened;
        this.spawn = spawn;
        this.className = className;
    }

    /** Counts the connection's actors from 1, in order of opening. */
    public int id() {
        return id;
    }

    public int channel() {
        return channel;
    }

    /** The packet that completed its first bunch. */
    public Arrival start() {
        return start;
    }

    /** False if the opening bunch is not in the capture. The actor is then unknown, unless a rotated capture file (`--ring-size`) carried it over. */
    public boolean wasOpeningSeen() {
        return opened;
    }

    public @Nullable Spawn spawn() {
        return spawn;
    }

    /** Null if unknown. The class of an actor placed in the level is never sent. */
    public @Nullable String className() {
        return className;
    }

    /** The nearest of the engine's own classes that it is known to descend from. It is set just before the actor ends. */
    public @Nullable String ancestor() {
        return ancestor;
    }

    @Internal
    public void noteAncestor(@Nullable String stockClass) {
        ancestor = stockClass;
    }

    /** Under Iris, the hash of its class's replicated layout and defaults, in hex. */
    @Internal
    public @Nullable String protocolId() {
        return protocolId;
    }

    @Internal
    public void noteProtocolId(long id) {
        protocolId = HexFormat.of().withUpperCase().toHexDigits(id, id >>> Integer.SIZE == 0 ? 8 : 16);
    }

    /** The GUID whose path says most about it: a spawned actor's archetype, or else its own. 0 if unknown. */
    public long namingGuid() {
        return spawn == null ? 0 : spawn.archetype() != 0 ? spawn.archetype() : spawn.actor();
    }

    public @Nullable Arrival closedAt() {
        return closedAt;
    }

    public @Nullable CloseReason closeReason() {
        return closeReason;
    }

    /** Whole bunches in both directions, each counted once. */
    public long bunches() {
        return bunches;
    }

    /** The payload of those bunches. */
    public long bits() {
        return bits;
    }

    /** The part of that payload which the client sent. */
    @Internal
    public long clientBits() {
        return clientBits;
    }

    /** The server's bunches that held something, the opening included. */
    public long updates() {
        return updates;
    }

    /** Its updates in the window and outside it. */
    @Internal
    public long allUpdates() {
        return allUpdates;
    }

    /** The time of the latest update. */
    public long lastUpdate() {
        return lastUpdate;
    }

    /** The time between the latest two updates, in nanoseconds. */
    public long latestGap() {
        return latestGap;
    }

    /** The longest time between two updates, in nanoseconds. */
    public long longestGap() {
        return longestGap;
    }

    /** Counts what one message for this actor held. */
    @Internal
    public void count(Arrival arrival, int payloadBits, Window window) {
        boolean counted = window.contains(arrival.time());
        if (arrival.direction().fromServer() && payloadBits > 0) {
            updates += counted ? 1 : 0;
            latestGap = allUpdates++ == 0 ? 0 : arrival.time() - lastUpdate;
            longestGap = Math.max(longestGap, latestGap);
            lastUpdate = Math.max(lastUpdate, arrival.time());
        }
        if (counted) {
            bunches++;
            bits += payloadBits;
            clientBits += arrival.direction().fromServer() ? 0 : payloadBits;
        }
    }

    @Internal
    public void close(Arrival arrival, CloseReason reason) {
        closedAt = arrival;
        closeReason = reason;
    }
}
