package dev.unbunch.route;

import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import org.jspecify.annotations.Nullable;

/** The two ends of a flow, in either order. */
record FlowKey(Endpoint one, Endpoint other) implements Comparable<FlowKey> {
    static FlowKey of(Datagram datagram) {
        return of(datagram.source(), datagram.destination());
    }

    static FlowKey of(Endpoint a, Endpoint b) {
        return compare(a, b) <= 0 ? new FlowKey(a, b) : new FlowKey(b, a);
    }

    private static int compare(Endpoint a, Endpoint b) {
        int order = Long.compare(a.low(), b.low());
        order = order != 0 ? order : Integer.compare(a.port(), b.port());
        return order != 0 ? order : Long.compare(a.high(), b.high());
    }

    /** Keeps a hash map quick even if a sender picks addresses that collide. */
    @Override
    public int compareTo(FlowKey that) {
        int order = compare(one, that.one);
        return order != 0 ? order : compare(other, that.other);
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof FlowKey that && one.equals(that.one) && other.equals(that.other);
    }

    @Override
    public int hashCode() {
        return one.hashCode() * 31 + other.hashCode();
    }
}
