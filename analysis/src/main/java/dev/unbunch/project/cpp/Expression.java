package dev.unbunch.project.cpp;

/**
 * A constant expression as it is written, for {@link CppNames} to evaluate.
 *
 * @param scope the namespaces and classes around it, such as {@code Game::AHero}; empty at the top of a file
 */
public record Expression(String text, String scope, Place place) {}
