package dev.unbunch.project.asset;

/** The most that one package may hold. These bound the time and memory that any file can cost. */
final class Limits {
    /** Of names, of imports, and of exports. */
    static final int TABLE_ENTRIES = 500_000;

    /** Variables, members, parameters, locals and enum entries together. */
    static final int DECLARATIONS = 200_000;

    /** Of one name. The engine's own limit is 1,024. */
    static final int NAME_LENGTH = 1024;

    /** Of all names together, each counted whenever it is used. */
    static final int NAME_CHARACTERS = 64_000_000;

    /** Types within types, and objects within objects. */
    static final int NESTING = 32;

    private Limits() {}
}
