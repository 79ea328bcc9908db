package dev.unbunch.project.cpp;

import java.util.List;
import java.util.Map;

/**
 * What a constructor sets up. One that sets none of this is left out.
 *
 * @param owner the class, by its name in C++
 * @param subobjects from {@code CreateDefaultSubobject}
 * @param replacements from {@code SetDefaultSubobjectClass}
 * @param movement the levels that it assigns to its own replicated movement, such as {@code RoundTwoDecimals} or
 *     {@code ShortComponents}. They mean something only if the owner is an actor.
 */
public record CppConstructor(
        String owner,
        List<Subobject> subobjects,
        List<Subobject> replacements,
        Map<Quantization, String> movement,
        Place place) {

    public CppConstructor {
        subobjects = List.copyOf(subobjects);
        replacements = List.copyOf(replacements);
        movement = Map.copyOf(movement);
    }

    /** {@link CppNames#text} evaluates the name. The class has its name in C++. */
    public record Subobject(Expression name, String className) {}

    public enum Quantization {
        LOCATION,
        VELOCITY,
        ROTATION
    }
}
