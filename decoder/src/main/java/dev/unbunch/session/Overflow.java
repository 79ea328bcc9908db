package dev.unbunch.session;

import dev.unbunch.net.Datagram;

/** Takes the flows that begin while too many connections are open. The caller decodes them after the rest. */
public interface Overflow {
    /** Beyond this many open connections, new flows overflow. */
    int CONNECTIONS = 2048;

    /** Keeps a copy. {@code flow} is the same for all datagrams of a flow, and well mixed. */
    void keep(Datagram datagram, int flow);
}
