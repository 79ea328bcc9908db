package dev.unbunch.project.cpp;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An enum, without the last entry that the engine adds. {@link CppNames#values} evaluates its entries.
 *
 * @param name the engine's name for it, which for {@code ETeam::Type} is {@code ETeam}
 * @param cppName its full name in C++, such as {@code ETeam::Type}
 * @param underlying the type after the colon
 * @param reflected whether it is a {@code UENUM}. The others matter only as constants.
 * @param uncertain whether the build may have other entries
 */
public record CppEnum(
        String name,
        String cppName,
        Form form,
        @Nullable CppType underlying,
        List<Entry> entries,
        boolean reflected,
        boolean uncertain,
        Place place) {

    public CppEnum {
        entries = List.copyOf(entries);
    }

    public enum Form {
        PLAIN,
        NAMESPACED,
        ENUM_CLASS
    }

    /** Without a value, an entry is one more than the entry before it. */
    public record Entry(String name, @Nullable Expression value) {}
}
