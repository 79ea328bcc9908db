package dev.unbunch.schema;

import java.util.List;

/**
 * A remote procedure, and the codec of its parameters.
 *
 * @param index its field index, or {@link #BY_ORDER}
 */
public record Rpc(String name, Target target, boolean reliable, List<Member> parameters, int index) {
    /** The index follows from the class's lists, if they are complete. */
    public static final int BY_ORDER = -1;

    /** Where it runs. */
    public enum Target {
        SERVER,
        CLIENT,
        MULTICAST
    }

    public Rpc(String name, Target target, boolean reliable, List<Member> parameters) {
        this(name, target, reliable, parameters, BY_ORDER);
    }
}
