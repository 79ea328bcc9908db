package dev.unbunch.project.cpp;

import org.jspecify.annotations.Nullable;

/**
 * A {@code UPROPERTY}. One that could not be read keeps its place, with the type {@link CppType#UNREADABLE}.
 *
 * @param arraySize the size of a fixed array
 * @param bitField whether it is declared with {@code : 1}, which makes it a bool whatever its type
 * @param offsetRank rises with the memory offset, so that it is equal only for bit fields that share a byte
 * @param editorOnly whether it exists only in the editor. Such members are read only when the editor is asked for.
 * @param uncertain whether it could not be read, or the build may lack it. A {@link CppProblem} says why.
 */
public record CppMember(
        String name,
        CppType type,
        @Nullable Expression arraySize,
        boolean bitField,
        int offsetRank,
        Replication replication,
        boolean editorOnly,
        boolean uncertain,
        Place place) {

    public enum Replication {
        /** {@code Replicated} or {@code ReplicatedUsing}. */
        REPLICATED,
        NOT_REPLICATED,
        /** Neither: sent as a member of a struct, but not as a member of a class. */
        UNSTATED
    }
}
