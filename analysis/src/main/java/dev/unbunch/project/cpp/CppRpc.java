package dev.unbunch.project.cpp;

import java.util.List;

/**
 * A {@code UFUNCTION} that is called over the network.
 *
 * @param uncertain whether its name could not be read, or the build may lack it. A {@link CppProblem} says why.
 */
public record CppRpc(
        String name, Target target, boolean reliable, List<Parameter> parameters, boolean uncertain, Place place) {

    public CppRpc {
        parameters = List.copyOf(parameters);
    }

    /** Where the function runs. */
    public enum Target {
        SERVER,
        CLIENT,
        MULTICAST
    }

    /** One that could not be read has the type {@link CppType#UNREADABLE}. */
    public record Parameter(String name, CppType type) {}
}
