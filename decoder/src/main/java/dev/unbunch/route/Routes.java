package dev.unbunch.route;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The open connections, oldest first, and the flows that lead to each. */
final class Routes {
    private final FlowTable<Route> byFlow = new FlowTable<>();
    private final Set<Route> open = new LinkedHashSet<>();

    @Nullable
    Route get(FlowKey key) {
        return byFlow.get(key);
    }

    /** Leads a flow to a connection, which may be open already. */
    void add(FlowKey key, Route route) {
        open.add(route);
        route.keys.add(key);
        byFlow.put(key, route);
    }

    /** Returns whether it was open. */
    boolean remove(Route route) {
        boolean wasOpen = open.remove(route);
        if (wasOpen) {
            route.keys.forEach(byFlow::remove);
        }
        return wasOpen;
    }

    Route oldest() {
        return open.iterator().next();
    }

    /** A copy, so that connections may end while it is walked. */
    List<Route> all() {
        return List.copyOf(open);
    }

    int size() {
        return open.size();
    }

    int flows() {
        return byFlow.size();
    }
}
