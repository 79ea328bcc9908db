package dev.unbunch.project.asset;

import java.util.List;

/** A Blueprint's RPC. Its name may hold spaces. */
public record ReplicatedEvent(String name, Direction direction, boolean reliable, List<Variable> parameters) {
    public ReplicatedEvent {
        parameters = List.copyOf(parameters);
    }

    /** Where the event runs. */
    public enum Direction {
        SERVER,
        CLIENT,
        MULTICAST
    }
}
