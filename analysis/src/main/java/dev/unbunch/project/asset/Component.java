package dev.unbunch.project.asset;

/** A component or other subobject of an actor, under the name that it has on the wire. */
public record Component(String name, ObjectPath type) {}
