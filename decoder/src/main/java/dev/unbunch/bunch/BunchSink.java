package dev.unbunch.bunch;

/** Receives what a {@link ChannelSequencer} makes of the bunches it is given. */
public interface BunchSink {
    /**
     * A whole bunch, in the order in which its channel must process it.
     *
     * @param arrival the packet that brought its last fragment
     * @param fragments how many fragments it was assembled from; 0 if it was sent in one piece
     */
    void deliver(Arrival arrival, Bunch bunch, int fragments);

    /** A fragment, or an unfinished bunch, was thrown away because another fragment of it is missing. */
    void fragmentsDropped(Arrival arrival, int channel);

    /** A rule was broken. An endpoint closes the connection; an observer goes on. */
    void fault(Arrival arrival, int channel, BunchFault fault);
}
