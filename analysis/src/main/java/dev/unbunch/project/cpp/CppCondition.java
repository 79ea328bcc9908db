package dev.unbunch.project.cpp;

/**
 * How a class's {@code GetLifetimeReplicatedProps} registers a property. If there are several, the last one holds.
 *
 * @param owner the class whose function it is, by its name in C++
 * @param property one of the owner's, or an inherited one
 * @param condition without {@code COND_}, such as {@code None} or {@code OwnerOnly}; {@code Never} if it is disabled
 */
public record CppCondition(String owner, String property, String condition, Place place) {}
