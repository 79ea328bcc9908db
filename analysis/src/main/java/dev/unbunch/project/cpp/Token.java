package dev.unbunch.project.cpp;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A word, literal or symbol; or a pair of brackets or a directive, with the tokens inside it. */
record Token(Kind kind, String text, int line, Guard guard, List<Token> inner) {
    /** What lies beyond either end of a list. It matches nothing. */
    static final Token END = new Token(Kind.SYMBOL, "", 0, Guard.NONE, List.of());

    private static final Set<String> MARKERS =
            Set.of("UCLASS", "USTRUCT", "UINTERFACE", "UENUM", "UPROPERTY", "UFUNCTION");

    enum Kind {
        WORD,
        NUMBER,
        /** A string or a character, with its quotes. */
        QUOTED,
        SYMBOL,
        DIRECTIVE,
        PARENTHESES,
        SQUARE_BRACKETS,
        BRACES
    }

    boolean is(String expected) {
        return text.equals(expected);
    }

    boolean is(Kind expected) {
        return kind == expected;
    }

    /** Whether this is one of the macros that make the next declaration a reflected one. */
    boolean isMarker() {
        return MARKERS.contains(text) && !guard.compilerOnly();
    }

    boolean looksLikeMacro() {
        return kind == Kind.WORD && text.length() > 1 && text.equals(text.toUpperCase(Locale.ROOT));
    }
}
