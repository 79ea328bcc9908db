package dev.unbunch.world;

import dev.unbunch.schema.ClassSchema;

/**
 * A class of actor, and how a server treats it.
 *
 * @param updateFrequency how many times a second it is considered at most
 * @param priority its weight when the connection cannot carry everything
 */
public record ActorClass(ClassSchema schema, Relevancy relevancy, double updateFrequency, double priority) {
    /** Who is sent an actor. */
    public enum Relevancy {
        ALWAYS,
        /** A player controller: its owner alone gets it, and its spawn record holds the player index. */
        CONTROLLER,
        /** Its owner, and those within the cull distance. */
        DISTANCE
    }
}
