package dev.unbunch.project.asset;

/**
 * A Blueprint's variable, a struct's member or an event's parameter.
 *
 * @param name may hold spaces. A struct member's generated ending has been dropped.
 * @param arraySize 1, unless it is a fixed array
 * @param flags the engine's EPropertyFlags
 * @param condition the engine's ELifetimeCondition, in which 0 is COND_None
 */
public record Variable(String name, PropertyType type, int arraySize, long flags, int condition) {
    static final long NET = 0x20;
    static final long PARAMETER = 0x80;
    static final long REP_SKIP = 0x8000_0000L;

    /** Whether a class replicates this variable. */
    public boolean replicated() {
        return (flags & NET) != 0;
    }

    /** Whether a struct leaves this member out when it is replicated. */
    public boolean notReplicated() {
        return (flags & REP_SKIP) != 0;
    }
}
