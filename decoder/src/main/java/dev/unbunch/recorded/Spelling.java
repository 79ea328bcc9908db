package dev.unbunch.recorded;

import java.util.List;

/** What a C++ type has around the name of a class or an enum. */
record Spelling(String before, String after) {
    static final Spelling POINTER = new Spelling("", "*");
    static final Spelling OBJECT_POINTER = new Spelling("TObjectPtr<", ">");

    static final List<Spelling> POINTERS = List.of(
            POINTER,
            OBJECT_POINTER,
            new Spelling("TWeakObjectPtr<", ">"),
            new Spelling("TSubclassOf<", "> "),
            new Spelling("TSubclassOf<", ">"));

    static final List<Spelling> ENUMS = List.of(
            new Spelling("", ""),
            new Spelling("", "::Type"),
            new Spelling("TEnumAsByte<", ">"),
            new Spelling("TEnumAsByte<", "::Type>"));

    String of(String name) {
        return before + name + after;
    }
}
