package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a class, struct, union or enum, taken apart.
 *
 * @param name empty if it has none
 * @param scoped whether it is an {@code enum class}
 * @param bases what follows the colon. One that could not be read is {@link CppType#UNREADABLE}.
 * @param tokens all that comes before the body
 */
record TypeHead(Token keyword, String name, boolean scoped, List<CppType> bases, List<Token> tokens, Token body) {
    private static final Set<String> KEYWORDS = Set.of("class", "struct", "union", "enum");
    private static final Set<String> BASE_WORDS = Set.of("public", "protected", "private", "virtual");

    /** Null if the statement defines no type. */
    static @Nullable TypeHead of(List<Token> statement) {
        int start = Tokens.find(statement, token -> KEYWORDS.contains(token.text()));
        int end = Tokens.find(statement, token -> token.is(Kind.BRACES));
        if (start < 0 || end < start) {
            return null;
        }
        Cursor in = new Cursor(statement.subList(start, end));
        Token keyword = in.take();
        boolean scoped = in.accept("class") || in.accept("struct");
        in.skipDecoration();
        while (in.peek().looksLikeMacro()
                && in.peek(1).is(Kind.WORD)
                && !in.peek(1).is("final")) {
            in.take();
            in.skipDecoration();
        }
        String name = in.name();
        while (in.peek().is("final") || in.peek().looksLikeMacro()) {
            in.take();
        }
        List<CppType> bases = in.accept(":") ? bases(in) : List.of();
        if (bases.isEmpty() && !in.atEnd()) {
            return null;
        }
        return new TypeHead(
                keyword, name == null ? "" : name, scoped, bases, statement.subList(0, end), statement.get(end));
    }

    private static List<CppType> bases(Cursor in) {
        List<CppType> bases = new ArrayList<>();
        do {
            while (BASE_WORDS.contains(in.peek().text())) {
                in.take();
            }
            CppType base = Types.read(in);
            bases.add(base != null && (in.atEnd() || in.peek().is(",")) ? base : CppType.UNREADABLE);
        } while (in.accept(","));
        return bases;
    }
}
