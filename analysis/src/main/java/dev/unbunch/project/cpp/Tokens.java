package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** Operations on lists of tokens. */
final class Tokens {
    /** How deep brackets, templates and {@code #if} lines may nest. It bounds every recursion over tokens. */
    static final int MAX_DEPTH = 64;

    private static final String OPENERS = "([{";
    private static final String CLOSERS = ")]}";
    private static final List<Kind> BRACKETS = List.of(Kind.PARENTHESES, Kind.SQUARE_BRACKETS, Kind.BRACES);

    private Tokens() {}

    /** Makes one token of each pair of brackets, so that a reader steps over whatever it does not need. */
    static List<Token> nest(List<Token> flat) {
        record Open(Token opener, List<Token> outer) {}
        Deque<Open> open = new ArrayDeque<>();
        List<Token> current = new ArrayList<>();
        for (Token token : flat) {
            int change = depthChange(token);
            if (change == 0) {
                current.add(token);
            } else if (change > 0) {
                if (open.size() == MAX_DEPTH) {
                    throw new UnreadableException(token.line(), "brackets nest more than " + MAX_DEPTH + " deep");
                }
                open.push(new Open(token, current));
                current = new ArrayList<>();
            } else {
                int pair = CLOSERS.indexOf(token.text());
                if (open.isEmpty() || OPENERS.indexOf(open.element().opener().text()) != pair) {
                    throw new UnreadableException(token.line(), "'" + token.text() + "' matches no open bracket");
                }
                Open closed = open.pop();
                Token opener = closed.opener();
                closed.outer()
                        .add(new Token(BRACKETS.get(pair), opener.text(), opener.line(), opener.guard(), current));
                current = closed.outer();
            }
        }
        if (!open.isEmpty()) {
            Token opener = open.element().opener();
            throw new UnreadableException(opener.line(), "'" + opener.text() + "' is never closed");
        }
        return current;
    }

    /** 1 for a bracket that opens, -1 for one that closes, and 0 for anything else. */
    static int depthChange(Token token) {
        if (!token.is(Kind.SYMBOL)) {
            return 0;
        }
        return OPENERS.contains(token.text()) ? 1 : CLOSERS.contains(token.text()) ? -1 : 0;
    }

    static Token at(List<Token> tokens, int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : Token.END;
    }

    /** The index of the first match, or -1. */
    static int find(List<Token> tokens, Predicate<Token> test) {
        for (int i = 0; i < tokens.size(); i++) {
            if (test.test(tokens.get(i))) {
                return i;
            }
        }
        return -1;
    }

    static int find(List<Token> tokens, String text) {
        return find(tokens, token -> token.is(text));
    }

    /** Whether any token matches, at any depth. */
    static boolean anywhere(List<Token> tokens, Predicate<Token> test) {
        for (Token token : tokens) {
            if (test.test(token) || anywhere(token.inner(), test)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the build decides on any of the tokens, beyond what it decides for the declaration around them. */
    static boolean undecided(List<Token> tokens, Guard around) {
        return anywhere(tokens, token -> token.guard().undecidedAt() != around.undecidedAt());
    }

    static List<Token> from(List<Token> tokens, int start) {
        return tokens.subList(Math.min(start, tokens.size()), tokens.size());
    }

    /** The parts between separators, without the empty ones. */
    static List<List<Token>> split(List<Token> tokens, String separator) {
        List<List<Token>> parts = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= tokens.size(); i++) {
            if (i == tokens.size() || tokens.get(i).is(separator)) {
                if (i > start) {
                    parts.add(tokens.subList(start, i));
                }
                start = i + 1;
            }
        }
        return parts;
    }

    /** Text that reads as the same tokens again. */
    static String text(List<Token> tokens) {
        StringBuilder text = new StringBuilder();
        Token previous = Token.END;
        for (Token token : tokens) {
            int pair = BRACKETS.indexOf(token.kind());
            boolean joined = text.isEmpty()
                    || pair >= 0
                    || BRACKETS.contains(previous.kind())
                    || (previous.is("::") && token.is(Kind.WORD))
                    || (previous.is(Kind.WORD) && token.is("::"));
            text.append(joined ? "" : " ").append(token.text());
            if (pair >= 0) {
                text.append(text(token.inner())).append(CLOSERS.charAt(pair));
            }
            previous = token;
        }
        return text.toString();
    }
}
