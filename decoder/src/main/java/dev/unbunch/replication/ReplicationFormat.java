package dev.unbunch.replication;

import dev.unbunch.actor.Spawn;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.recorded.NamedValues;
import java.util.Map;

/**
 * One connection's way of replicating objects. It is given whole bunches, and tells the connection's listener in terms
 * that hold for every format: an actor is created ({@code actorOpened}), an object {@code updated} or {@code called}, an
 * actor destroyed ({@code actorEnded}), and bits {@code spent}. An actor need not have a channel.
 */
public interface ReplicationFormat {
    /** Actor channels, as on the network. */
    static ReplicationFormat classic(ReplicationLink link, ClassSources classes) {
        return new ActorChannels(link, classes, null);
    }

    /** Actor channels as the engine records them: what the server sent has sizes and names, and the rest is classic. */
    static ReplicationFormat recorded(ReplicationLink link, ClassSources classes, NamedValues values) {
        return new ActorChannels(link, classes, values);
    }

    /** The batches of Iris, which all come on one channel. */
    static ReplicationFormat iris(ReplicationLink link, ClassSources classes) {
        return new IrisObjects(link, classes);
    }

    void receive(Arrival arrival, Bunch bunch);

    /** The known actors that are open, by channel, in order of opening. */
    Map<Integer, Spawn> openActors();

    /** Takes one of the {@link #openActors} of an earlier file. */
    void restore(Arrival arrival, int channel, Spawn spawn);

    /** Roughly the bytes that a sender has made it keep. */
    long weight();

    /** Reports whatever waits for later bytes, to free its memory. */
    void flush();

    /** Ends the actors that are still open. */
    void finish();
}
