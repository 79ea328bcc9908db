package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Splits text into tokens and drops its comments. A directive is one token, which holds the rest of its line. */
final class Lexer {
    static final int MAX_TOKENS = 500_000;

    // ">>" and ">=" are left as two tokens, because their first half may close a template.
    private static final Set<String> PAIRS = Set.of("::", "->", "<<", "<=", "==", "!=", "&&", "||", "++", "--");
    private static final Set<String> PREFIXES = Set.of("L", "u", "U", "u8");
    private static final Set<String> RAW_PREFIXES = Set.of("R", "LR", "uR", "UR", "u8R");
    private static final int MAX_RAW_DELIMITER = 16;

    private final String text;
    private int at;
    private int line = 1;
    private int count;

    private Lexer(String text) {
        this.text = text;
    }

    static List<Token> read(String text) {
        return new Lexer(text).tokens(false);
    }

    private List<Token> tokens(boolean inDirective) {
        List<Token> tokens = new ArrayList<>();
        while (skipBlanks(inDirective)) {
            if (++count > MAX_TOKENS) {
                throw new UnreadableException(line, "it has more than " + MAX_TOKENS + " tokens");
            }
            int firstLine = line;
            if (charAt(at) == '#' && !inDirective) {
                at++;
                tokens.add(new Token(Kind.DIRECTIVE, "#", firstLine, Guard.NONE, tokens(true)));
            } else {
                int start = at;
                Kind kind = scan();
                tokens.add(new Token(kind, text.substring(start, at), firstLine, Guard.NONE, List.of()));
            }
        }
        return tokens;
    }

    /** Returns whether a token follows. */
    private boolean skipBlanks(boolean stopAtLineEnd) {
        while (at < text.length()) {
            char c = charAt(at);
            if (stopAtLineEnd && isLineEnd(at)) {
                return false;
            } else if (c <= ' ' || c == '\uFEFF' || c == '\u00A0' || isContinuation()) {
                advance();
            } else if (c == '/' && charAt(at + 1) == '/') {
                while (at < text.length() && !isLineEnd(at)) {
                    advance();
                }
            } else if (c == '/' && charAt(at + 1) == '*') {
                skipPast("*/", at + 2, "a comment");
            } else {
                return true;
            }
        }
        return false;
    }

    private Kind scan() {
        int start = at;
        char first = charAt(at);
        if (first == '"' || first == '\'') {
            return quoted();
        } else if (first >= '0' && first <= '9') {
            while (isWordPart(charAt(at)) || charAt(at) == '.' || (charAt(at) == '\'' && isWordPart(charAt(at + 1)))) {
                at++;
            }
            return Kind.NUMBER;
        } else if (!isWordPart(first)) {
            at += at + 2 <= text.length() && PAIRS.contains(text.substring(at, at + 2)) ? 2 : 1;
            return Kind.SYMBOL;
        }
        while (isWordPart(charAt(at))) {
            at++;
        }
        if (charAt(at) == '"' && RAW_PREFIXES.contains(text.substring(start, at))) {
            return raw();
        }
        return charAt(at) == '"' && PREFIXES.contains(text.substring(start, at)) ? quoted() : Kind.WORD;
    }

    /** An open quote ends with its line, since prose under {@code #if 0} may hold an apostrophe. */
    private Kind quoted() {
        char quote = charAt(at++);
        while (at < text.length() && charAt(at) != quote && !isLineEnd(at)) {
            if (isBackslash() && !isContinuation() && at + 1 < text.length()) {
                at++;
            }
            advance();
        }
        if (charAt(at) == quote) {
            at++;
        }
        return Kind.QUOTED;
    }

    private Kind raw() {
        for (int open = at + 1; open <= at + 1 + MAX_RAW_DELIMITER; open++) {
            if (charAt(open) == '(') {
                skipPast(")" + text.substring(at + 1, open) + '"', open, "a raw string");
                return Kind.QUOTED;
            }
        }
        return quoted();
    }

    private void skipPast(String closer, int from, String what) {
        int end = text.indexOf(closer, from);
        if (end < 0) {
            throw new UnreadableException(line, what + " never ends");
        }
        while (at < end + closer.length()) {
            step();
        }
    }

    /** Moves past one character, or past a backslash and the line break that it cancels. */
    private void advance() {
        if (isContinuation()) {
            at += isLineEnd(at + 1) ? 1 : 2;
        }
        step();
    }

    private void step() {
        if (isLineEnd(at++)) {
            line++;
        }
    }

    private boolean isContinuation() {
        return isBackslash() && (charAt(at + 1) == '\n' || charAt(at + 1) == '\r');
    }

    /** In a code page such as Shift JIS, the same byte may be the second half of a character. */
    private boolean isBackslash() {
        return charAt(at) == '\\' && charAt(at - 1) < 0x80;
    }

    private boolean isLineEnd(int index) {
        return charAt(index) == '\n' || (charAt(index) == '\r' && charAt(index + 1) != '\n');
    }

    private char charAt(int index) {
        return index >= 0 && index < text.length() ? text.charAt(index) : '\0';
    }

    private static boolean isWordPart(char c) {
        return c == '_' || Character.isLetterOrDigit(c);
    }
}
