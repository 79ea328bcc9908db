package dev.unbunch.session;

import dev.unbunch.net.Datagram;

/**
 * Takes the flows that begin while too many connections are open. Once the decoder has finished the rest, the caller passes
 * them in again, a share of the flows at a time, and calls {@link SessionDecoder#finish} after each share.
 */
public interface Overflow {
    /** Beyond this many open connections, new flows overflow. */
    int CONNECTIONS = 2048;

    /** Keeps a copy. {@code flow} is the same for all datagrams of a flow, and well mixed. */
    void keep(Datagram datagram, int flow);
}
