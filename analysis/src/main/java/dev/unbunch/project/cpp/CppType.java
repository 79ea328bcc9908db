package dev.unbunch.project.cpp;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A type without {@code const}, {@code &}, {@code class} and the like.
 *
 * @param name as written, such as {@code TArray} or {@code ETeam::Type}. C++'s own integers have the engine's names:
 *     {@code unsigned int} is {@code uint32}.
 * @param arguments those of a template
 */
public record CppType(String name, List<CppType> arguments, boolean pointer) {
    /** Stands for a type that could not be read. No declaration has its name. */
    public static final CppType UNREADABLE = named("?");

    public CppType {
        arguments = List.copyOf(arguments);
    }

    public static CppType named(String name) {
        return new CppType(name, List.of(), false);
    }

    @Override
    public String toString() {
        String inner = arguments.stream().map(CppType::toString).collect(Collectors.joining(", ", "<", ">"));
        return name + (arguments.isEmpty() ? "" : inner) + (pointer ? "*" : "");
    }
}
