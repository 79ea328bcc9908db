package dev.unbunch.project.cpp;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code UCLASS}, {@code UINTERFACE} or {@code USTRUCT}. Names are those of C++, with their first letter.
 *
 * @param parent the first base
 * @param interfaces the other bases
 * @param members every {@code UPROPERTY}, replicated or not, as declared
 * @param rpcs as declared
 * @param uncertain whether members may be missing, or the build may have another declaration of this name. A {@link
 *     CppProblem} says why.
 */
public record CppClass(
        Kind kind,
        String name,
        @Nullable String parent,
        List<String> interfaces,
        List<CppMember> members,
        List<CppRpc> rpcs,
        boolean uncertain,
        Place place) {

    public CppClass {
        interfaces = List.copyOf(interfaces);
        members = List.copyOf(members);
        rpcs = List.copyOf(rpcs);
    }

    public enum Kind {
        CLASS,
        INTERFACE,
        STRUCT
    }

    /** The name that the engine gives a class or struct of C++, in assets and on the wire. */
    public static String reflectedName(String cppName) {
        return cppName.replaceFirst("^[AUFI](DEPRECATED_)?", "");
    }
}
