package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A statement in the body of a function, without its semicolon.
 *
 * @param conditional whether it may not run, because of a branch, a loop or an {@code #if} that the build decides
 */
record Statement(List<Token> tokens, boolean conditional) {
    private static final Set<String> TESTS = Set.of("if", "for", "while", "switch");

    /** The statements of a body and of the blocks in it, in the order of the text. */
    static List<Statement> of(Token body) {
        List<Statement> statements = new ArrayList<>();
        collect(body.inner(), false, body.guard(), statements);
        return statements;
    }

    private static void collect(List<Token> block, boolean inBranch, Guard around, List<Statement> statements) {
        Cursor in = new Cursor(block);
        boolean conditional = inBranch;
        while (!in.atEnd()) {
            if (TESTS.contains(in.peek().text())) {
                in.take(in.peek(1).is("constexpr") ? 3 : 2);
                conditional = true;
            } else if (in.accept("else") || in.accept("do")) {
                conditional = true;
            } else if (in.peek().is(Kind.BRACES)) {
                collect(in.take().inner(), conditional, around, statements);
                conditional = inBranch;
            } else {
                // The engine's macros are often written without a semicolon.
                boolean macro = in.peek().looksLikeMacro() && in.peek(1).is(Kind.PARENTHESES);
                int end = macro ? 2 : Tokens.find(in.rest(), ";");
                List<Token> tokens = in.take(end < 0 ? block.size() : end);
                in.accept(";");
                statements.add(new Statement(tokens, conditional || Tokens.undecided(tokens, around)));
                conditional = inBranch;
            }
        }
    }

    Token at(int index) {
        return Tokens.at(tokens, index);
    }
}
