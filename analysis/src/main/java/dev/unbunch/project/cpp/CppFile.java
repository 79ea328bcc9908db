package dev.unbunch.project.cpp;

import dev.unbunch.files.TextFile;
import java.util.List;

/** What one header or source file says, in the order of its text. Either kind of file may hold any of it. */
public record CppFile(
        List<CppClass> classes,
        List<CppEnum> enums,
        List<CppTraits> traits,
        List<CppConstant> constants,
        List<CppAlias> aliases,
        List<CppConstructor> constructors,
        List<CppCondition> conditions,
        List<CppProblem> problems) {

    /** A larger file is skipped, so a caller need read only one byte more than this. */
    public static final int MAX_BYTES = 4 << 20;

    public CppFile {
        classes = List.copyOf(classes);
        enums = List.copyOf(enums);
        traits = List.copyOf(traits);
        constants = List.copyOf(constants);
        aliases = List.copyOf(aliases);
        constructors = List.copyOf(constructors);
        conditions = List.copyOf(conditions);
        problems = List.copyOf(problems);
    }

    /**
     * Reads any bytes, on any thread. What cannot be read is among the problems, and nothing is thrown.
     *
     * @param name what to call the file in each {@link Place}
     * @param editor whether {@code WITH_EDITOR} and {@code WITH_EDITORONLY_DATA} are true
     */
    public static CppFile read(String name, byte[] bytes, boolean editor) {
        try {
            Findings found = new Findings(name);
            ScopeReader.readFile(Tokens.nest(Preprocessor.run(Lexer.read(decode(bytes)), editor, found)), found);
            return found.toFile();
        } catch (UnreadableException e) {
            List<CppProblem> problems = List.of(e.problemIn(name));
            return new CppFile(List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), problems);
        }
    }

    private static String decode(byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw new UnreadableException(0, "it is larger than " + (MAX_BYTES >> 20) + " MiB");
        }
        String text = TextFile.decode(bytes);
        if (text.indexOf('\0') >= 0) {
            throw new UnreadableException(0, "it is not text");
        } else if (text.startsWith("version https://git-lfs")) {
            throw new UnreadableException(0, "it is a Git LFS pointer; run git lfs pull");
        }
        return text;
    }
}
