package dev.unbunch.project.cpp;

/** A {@code typedef} or {@code using}. The name includes its scope. */
public record CppAlias(String name, CppType type, Place place) {}
