package dev.unbunch.driver;

import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelSequencer;
import dev.unbunch.bunch.ChannelType;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One channel index of a connection. Its sequences run on when the index is closed and reopened. */
final class Channel {
    /** A reliable bunch that was sent, and is kept until it and all before it are acknowledged. */
    static final class Outgoing {
        final Bunch bunch;
        final @Nullable Runnable onDelivered;
        boolean acknowledged;

        Outgoing(Bunch bunch, @Nullable Runnable onDelivered) {
            this.bunch = bunch;
            this.onDelivered = onDelivered;
        }
    }

    final ChannelSequencer incoming;
    final Deque<Outgoing> unacknowledged = new ArrayDeque<>();
    private final int sequenceBits;
    private int lastSequence;

    /** Null while the channel is closed. */
    @Nullable
    ChannelType type;

    Channel(int firstOut, int firstIn, int sequenceBits) {
        this.sequenceBits = sequenceBits;
        incoming = new ChannelSequencer(firstIn, sequenceBits);
        lastSequence = firstOut;
    }

    Outgoing addReliable(Bunch bunch, @Nullable Runnable onDelivered) {
        Outgoing outgoing = new Outgoing(bunch.withSequence(++lastSequence, sequenceBits), onDelivered);
        unacknowledged.add(outgoing);
        return outgoing;
    }

    /** Only when everything before a bunch has arrived too has the peer processed it. */
    void acknowledge(Outgoing outgoing, boolean isServer) {
        outgoing.acknowledged = true;
        while (!unacknowledged.isEmpty() && unacknowledged.element().acknowledged) {
            Outgoing released = unacknowledged.remove();
            // A client's close only answers the server's, and by now the index may belong to the next actor.
            type = released.bunch.closes() && isServer ? null : type;
            if (released.onDelivered != null) {
                released.onDelivered.run();
            }
        }
    }
}
