package dev.unbunch.project.asset;

import java.io.IOException;

/** A package's name map. */
final class Names {
    /** The stored size of a reference to a name. */
    static final int SIZE = 8;

    private final String[] entries;
    private long characters;

    Names(Cursor file, Summary summary) throws IOException {
        Cursor in = summary.names().open(file);
        entries = new String[summary.names().count()];
        for (int i = 0; i < entries.length; i++) {
            entries[i] = counted(in.string());
            in.skipIf(summary.versions().ue4() >= 504, 4); // hashes
        }
    }

    /** Reads a reference to a name. Its number, if not 0, is one more than the name's ending. */
    String read(Cursor in) throws IOException {
        int index = in.i32();
        int number = in.i32();
        if (index < 0 || index >= entries.length) {
            throw SkipException.damaged(in.position() - SIZE, "there is no name " + index);
        }
        return counted(number == 0 ? entries[index] : entries[index] + "_" + Integer.toUnsignedString(number - 1));
    }

    /** Eight bytes can stand for a long name, so the file's size alone is no bound on memory. */
    String counted(String name) {
        characters += name.length() + 1;
        if (characters > Limits.NAME_CHARACTERS) {
            throw SkipException.overLimit("characters of names", Limits.NAME_CHARACTERS);
        }
        return name;
    }
}
