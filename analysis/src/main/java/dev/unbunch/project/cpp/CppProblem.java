package dev.unbunch.project.cpp;

/** Something in a file that was not understood, with the cause in words for a person. */
public record CppProblem(Place place, Kind kind, String cause) {
    public enum Kind {
        /** Nothing was taken from the file. */
        FILE,
        /** A declaration is left out, or marked as uncertain. */
        DECLARATION,
        /** A declaration depends on an {@code #if} that only the build can decide, and is marked as uncertain. */
        CONDITION
    }
}
