package dev.unbunch.project.cpp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds a name as C++ does: in the innermost scope first, and in a class's parents before the scope around it. */
final class NameTable<T> {
    private record InFile(String file, String name) {}

    private final Map<String, String> parents;
    private final Map<String, List<T>> shared = new HashMap<>();
    private final Map<InFile, List<T>> byFile = new HashMap<>();

    /** The map gives each class's parent. */
    NameTable(Map<String, String> parents) {
        this.parents = parents;
    }

    void add(String name, T meaning, Place place, boolean seenByOtherFiles) {
        byFile.computeIfAbsent(new InFile(place.file(), name), key -> new ArrayList<>())
                .add(meaning);
        if (seenByOtherFiles) {
            shared.computeIfAbsent(name, key -> new ArrayList<>()).add(meaning);
        }
    }

    /** Every meaning that the name may have there. Those of the file itself hide those of other files. */
    List<T> find(String name, String scope, String file) {
        boolean global = name.startsWith("::");
        String outer = global ? "" : scope;
        while (true) {
            String fullName = global ? name.substring(2) : Scopes.join(outer, name);
            String owner = Scopes.outer(fullName);
            for (int step = 0; owner != null && step < Tokens.MAX_DEPTH; step++) {
                String candidate = Scopes.join(owner, Scopes.last(fullName));
                List<T> meanings = byFile.getOrDefault(new InFile(file, candidate), shared.get(candidate));
                if (meanings != null) {
                    return meanings;
                }
                owner = parents.get(owner);
            }
            if (outer.isEmpty()) {
                return List.of();
            }
            outer = Scopes.outer(outer);
        }
    }
}
