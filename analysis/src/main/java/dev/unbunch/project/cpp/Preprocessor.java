package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Applies {@code #if} and notes each {@code #define}. Like the engine's header tool, it expands no macro and follows no
 * {@code #include}. Where only the build can decide, it keeps every branch and marks its tokens with a {@link Guard}.
 */
final class Preprocessor {
    /** Who reads the file. Each gives other values to {@code CPP} and {@code WITH_EDITOR}. */
    private enum Reader {
        HEADER_TOOL,
        COMPILER,
        /** The header tool for a packaged game, whichever build is asked for. */
        GAME
    }

    /** In this order, "and" is the lesser of two and "or" is the greater. */
    private enum Truth {
        NO,
        MAYBE,
        YES;

        Truth and(Truth other) {
            return compareTo(other) < 0 ? this : other;
        }

        Truth or(Truth other) {
            return compareTo(other) > 0 ? this : other;
        }

        Truth not() {
            return this == MAYBE ? MAYBE : this == YES ? NO : YES;
        }
    }

    /** One {@code #if} with its {@code #elif} and {@code #else}. */
    private static final class Chain {
        final int line;
        final int bracketsAtStart;
        final Map<Reader, Truth> taken = new EnumMap<>(Reader.class);
        final Map<Reader, Truth> active = new EnumMap<>(Reader.class);
        Guard guard = Guard.NONE;
        boolean read = true;
        boolean dropped;

        Chain(int line, int bracketsAtStart) {
            this.line = line;
            this.bracketsAtStart = bracketsAtStart;
        }

        Truth activeFor(Reader reader) {
            return active.getOrDefault(reader, Truth.YES);
        }
    }

    private final boolean editor;
    private final Findings found;
    private final Deque<Chain> outer = new ArrayDeque<>();
    private Chain chain = new Chain(0, 0);
    private int brackets;

    private Preprocessor(boolean editor, Findings found) {
        this.editor = editor;
        this.found = found;
    }

    static List<Token> run(List<Token> tokens, boolean editor, Findings found) {
        return new Preprocessor(editor, found).filter(tokens);
    }

    private List<Token> filter(List<Token> tokens) {
        List<Token> kept = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.is(Kind.DIRECTIVE)) {
                directive(token, Tokens.at(tokens, i - 1), Tokens.at(tokens, i + 1));
            } else if (chain.read && !chain.dropped) {
                brackets += Tokens.depthChange(token);
                kept.add(
                        outer.isEmpty()
                                ? token
                                : new Token(token.kind(), token.text(), token.line(), chain.guard, List.of()));
            } else if (chain.read && token.isMarker()) {
                throw new UnreadableException(
                        token.line(), token.text() + " is in an #else whose brackets do not pair");
            }
        }
        if (!outer.isEmpty()) {
            throw new UnreadableException(chain.line, "#if has no #endif");
        }
        return kept;
    }

    private void directive(Token directive, Token previous, Token next) {
        List<Token> rest = Tokens.from(directive.inner(), 1);
        String name = Tokens.at(directive.inner(), 0).text();
        switch (name) {
            case "if", "ifdef", "ifndef" -> {
                if (outer.size() == Tokens.MAX_DEPTH) {
                    throw new UnreadableException(
                            directive.line(), "#if nests more than " + Tokens.MAX_DEPTH + " deep");
                }
                outer.push(chain);
                chain = new Chain(directive.line(), brackets);
                branch(directive, isIncludeGuard(directive, next), name.equals("if") ? rest : List.of());
            }
            case "elif", "elifdef", "elifndef", "else", "endif" -> {
                if (outer.isEmpty()) {
                    throw new UnreadableException(directive.line(), "#" + name + " has no #if");
                } else if (name.equals("endif")) {
                    chain = outer.pop();
                } else {
                    branch(directive, name.equals("else"), name.equals("elif") ? rest : List.of());
                }
            }
            case "define" -> {
                if (chain.read) {
                    // A default that follows its own #ifndef is there for the build to replace.
                    define(rest, chain.guard.undecidedAt() != 0 || isIncludeGuard(previous, directive));
                }
            }
            default -> {}
        }
    }

    private static boolean isIncludeGuard(Token test, Token next) {
        return Tokens.at(test.inner(), 0).is("ifndef")
                && Tokens.at(next.inner(), 0).is("define")
                && Tokens.at(next.inner(), 1).is(Tokens.at(test.inner(), 1).text());
    }

    private void branch(Token directive, boolean always, List<Token> condition) {
        Chain around = outer.element();
        boolean undecided = false;
        for (Reader reader : Reader.values()) {
            Truth holds = always ? Truth.YES : evaluate(condition, reader);
            Truth taken = chain.taken.getOrDefault(reader, Truth.NO);
            Truth chosen = holds.and(taken.not());
            chain.taken.put(reader, taken.or(holds));
            chain.active.put(reader, chosen.and(around.activeFor(reader)));
            undecided |= reader != Reader.GAME && chosen == Truth.MAYBE;
        }
        chain.read = chain.activeFor(Reader.HEADER_TOOL).or(chain.activeFor(Reader.COMPILER)) != Truth.NO;
        // If each branch opens the same bracket, keeping them all would open it twice.
        chain.dropped = around.dropped || brackets != chain.bracketsAtStart;
        chain.guard = new Guard(
                undecided ? directive.line() : around.guard.undecidedAt(),
                chain.activeFor(Reader.GAME) == Truth.NO,
                chain.activeFor(Reader.HEADER_TOOL) == Truth.NO);
    }

    private Truth evaluate(List<Token> condition, Reader reader) {
        try {
            Long value = Arithmetic.evaluate(Tokens.nest(condition), name -> switch (name) {
                case "WITH_EDITOR", "WITH_EDITORONLY_DATA" -> editor && reader != Reader.GAME ? 1L : 0L;
                case "CPP" -> reader == Reader.COMPILER ? 1L : 0L;
                default -> null;
            });
            return value == null ? Truth.MAYBE : value == 0 ? Truth.NO : Truth.YES;
        } catch (UnreadableException e) {
            return Truth.MAYBE;
        }
    }

    private void define(List<Token> definition, boolean uncertain) {
        Token name = Tokens.at(definition, 0);
        List<Token> body = Tokens.from(definition, 1);
        if (Tokens.anywhere(body, token -> TraitsReader.NET_TRAITS.contains(token.text()))) {
            found.problem(
                    name,
                    "the macro " + name.text()
                            + " gives structs their own serializer; macros are not expanded, so describe those structs");
        } else if (name.is(Kind.WORD) && !body.isEmpty()) {
            found.constant(name.text(), CppConstant.MACRO, body, "", uncertain);
        }
    }
}
