package dev.unbunch.project.cpp;

/**
 * A specialization of {@code TStructOpsTypeTraits}, which may be in another file than its struct.
 *
 * @param uncertain whether either trait could not be evaluated, or depends on the build
 */
public record CppTraits(
        String struct, boolean netSerializer, boolean netDeltaSerializer, boolean uncertain, Place place) {}
