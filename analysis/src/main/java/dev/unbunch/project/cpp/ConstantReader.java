package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.Token.Kind;
import java.util.List;

/** Reads the statements that give a name to a value or to a type. Any other statement is passed over. */
final class ConstantReader {
    private ConstantReader() {}

    static void read(List<Token> statement, String scope, boolean inClass, Findings found) {
        Cursor in = new Cursor(statement);
        if (in.accept("using")) {
            Token name = in.take();
            in.skipDecoration();
            if (name.is(Kind.WORD) && in.accept("=")) {
                alias(name, in.rest(), scope, found);
            }
        } else if (in.accept("typedef")) {
            Token name = statement.get(statement.size() - 1);
            if (name.is(Kind.WORD) && statement.size() > 2) {
                alias(name, statement.subList(1, statement.size() - 1), scope, found);
            }
        } else if (!inClass || Tokens.find(statement, "static") >= 0) {
            constant(statement, scope, found);
        }
    }

    private static void alias(Token name, List<Token> type, String scope, Findings found) {
        CppType meaning = Tokens.undecided(type, Guard.NONE) ? CppType.UNREADABLE : Types.whole(type);
        found.aliases.add(new CppAlias(Scopes.join(scope, name.text()), meaning, found.place(name)));
    }

    private static void constant(List<Token> statement, String scope, Findings found) {
        Cursor in = new Cursor(statement);
        CppType type = Types.read(in);
        List<Token> head = statement.subList(0, statement.size() - in.rest().size());
        String name = in.name();
        if (type == null || name == null) {
            return;
        }
        boolean constant =
                Tokens.find(head, token -> token.is("const") || token.text().equalsIgnoreCase("constexpr")) >= 0;
        // By the engine's custom, the variable that names a subobject is not const.
        if (!constant && !type.name().equals("FName")) {
            return;
        }
        if (in.peek().is(Kind.SQUARE_BRACKETS) && type.name().equals("TCHAR")) {
            in.take();
        }
        boolean assigned = in.accept("=");
        List<Token> value = in.rest();
        if (value.size() == 1 && (value.get(0).is(Kind.BRACES) || value.get(0).is(Kind.PARENTHESES))) {
            value = value.get(0).inner();
        } else if (!assigned) {
            return;
        }
        if (!value.isEmpty()) {
            String fullName = Scopes.join(scope, name);
            found.constant(fullName, type, value, Scopes.outer(fullName), Tokens.undecided(statement, Guard.NONE));
        }
    }
}
