package dev.unbunch.project.cpp;

/** Names with scopes, such as {@code Game::AHero::MaxSlots}. The scope at the top of a file is empty. */
final class Scopes {
    private Scopes() {}

    static String join(String scope, String name) {
        return scope.isEmpty() || name.isEmpty() ? scope + name : scope + "::" + name;
    }

    static String outer(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf("::")));
    }

    static String last(String name) {
        return name.substring(name.lastIndexOf(':') + 1);
    }
}
