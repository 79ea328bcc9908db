package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.Token.Kind;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A position in a list of tokens. */
final class Cursor {
    private static final Set<String> QUALIFIERS = Set.of(
            "const",
            "volatile",
            "mutable",
            "class",
            "struct",
            "enum",
            "typename",
            "static",
            "inline",
            "extern",
            "constexpr",
            "constinit",
            "CONSTEXPR",
            "FORCEINLINE");

    private final List<Token> tokens;
    private int at;

    Cursor(List<Token> tokens) {
        this.tokens = tokens;
    }

    boolean atEnd() {
        return at == tokens.size();
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return Tokens.at(tokens, at + ahead);
    }

    Token take() {
        return atEnd() ? Token.END : tokens.get(at++);
    }

    List<Token> take(int count) {
        int start = at;
        at = Math.min(at + count, tokens.size());
        return tokens.subList(start, at);
    }

    boolean accept(String text) {
        boolean found = peek().is(text);
        if (found) {
            at++;
        }
        return found;
    }

    List<Token> rest() {
        return Tokens.from(tokens, at);
    }

    /** Takes a name such as {@code ETeam::Type}, if one is next. */
    @Nullable
    String name() {
        if (!peek(peek().is("::") ? 1 : 0).is(Kind.WORD)) {
            return null;
        }
        StringBuilder name = new StringBuilder(accept("::") ? "::" : "").append(take().text());
        while (peek().is("::") && peek(1).is(Kind.WORD)) {
            name.append(take().text()).append(take().text());
        }
        return name.toString();
    }

    /** Skips a value or a declaration, up to the next comma that is not between a template's arguments. */
    void skipValue() {
        int templates = 0;
        int firstComma = -1;
        while (!atEnd() && !(templates == 0 && peek().is(","))) {
            if (firstComma < 0 && peek().is(",")) {
                firstComma = at;
            }
            Token token = take();
            templates = Math.max(0, templates + (token.is("<") ? 1 : token.is(">") ? -1 : 0));
        }
        if (templates > 0 && firstComma >= 0) {
            // The "<" was never closed, so it was a comparison.
            at = firstComma;
        }
    }

    /** Skips what may stand before a type or its name and changes neither: qualifiers, attributes and macros. */
    void skipDecoration() {
        while (true) {
            Token next = peek();
            if ((next.looksLikeMacro() || next.is("alignas") || next.is("__declspec"))
                    && peek(1).is(Kind.PARENTHESES)) {
                at += 2;
            } else if (QUALIFIERS.contains(next.text())
                    || next.is(Kind.SQUARE_BRACKETS)
                    || next.text().endsWith("_API")
                    || next.text().startsWith("PRAGMA_")) {
                at++;
            } else {
                return;
            }
        }
    }
}
