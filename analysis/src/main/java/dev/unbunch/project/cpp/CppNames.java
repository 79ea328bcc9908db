package dev.unbunch.project.cpp;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Evaluates expressions with the constants, enums and aliases of all files. An answer is empty if a name is unknown, or
 * has several meanings that disagree. It is for one thread.
 */
public final class CppNames {
    public CppNames(Collection<CppFile> files) {}

    /** An integer, such as the size of an array. */
    public OptionalLong number(Expression expression) {
        return OptionalLong.empty();
    }

    /** The value of each entry, in order. */
    public Optional<List<Long>> values(CppEnum declared) {
        return Optional.empty();
    }

    /** A name, such as a subobject's. The constants that name the subobjects of the engine's pawns are known. */
    public Optional<String> text(Expression expression) {
        return Optional.empty();
    }

    /** The type with its aliases replaced, in its arguments too. The scope is the class that it is used in. */
    public CppType resolve(CppType type, String scope) {
        return type;
    }
}
