package dev.unbunch.session;

/** What the bits of a replication message went on. */
public enum Spending {
    /** Creating the actor. */
    SPAWN,
    /** Naming objects, or asking for them to be loaded. */
    EXPORTS,
    /** An object's properties and calls, with their header. */
    PAYLOAD,
    /** An Iris attachment that was seen before. */
    RESEND,
    /** What Iris sends outside its batches, and a bunch of an unknown version. */
    IRIS,
    /** A message that does not parse. */
    DAMAGED
}
