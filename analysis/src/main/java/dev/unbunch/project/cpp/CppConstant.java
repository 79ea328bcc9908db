package dev.unbunch.project.cpp;

/**
 * A constant or a {@code #define} that may be a number or a name.
 *
 * @param name with its scope, such as {@code AHero::MaxSlots}
 * @param type {@link #MACRO} for a {@code #define}
 * @param uncertain whether it depends on an {@code #if} that only the build can decide
 */
public record CppConstant(String name, CppType type, Expression value, boolean uncertain) {
    public static final CppType MACRO = CppType.named("#define");
}
