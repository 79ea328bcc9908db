package dev.unbunch.project.cpp;

import java.util.ArrayList;
import java.util.List;

/** Collects what the readers find in one file. */
final class Findings {
    /** Longer constants are tables and code, which no array size or name refers to. */
    private static final int MAX_CONSTANT_CHARS = 1000;

    final List<CppClass> classes = new ArrayList<>();
    final List<CppEnum> enums = new ArrayList<>();
    final List<CppTraits> traits = new ArrayList<>();
    final List<CppAlias> aliases = new ArrayList<>();
    final List<CppConstructor> constructors = new ArrayList<>();
    final List<CppCondition> conditions = new ArrayList<>();

    private final List<CppConstant> constants = new ArrayList<>();
    private final List<CppProblem> problems = new ArrayList<>();
    private final String file;

    Findings(String file) {
        this.file = file;
    }

    Place place(Token token) {
        return new Place(file, token.line());
    }

    Expression expression(List<Token> tokens, String scope) {
        return new Expression(Tokens.text(tokens), scope, place(Tokens.at(tokens, 0)));
    }

    void constant(String name, CppType type, List<Token> value, String scope, boolean uncertain) {
        Expression expression = expression(value, scope);
        if (expression.text().length() <= MAX_CONSTANT_CHARS) {
            constants.add(new CppConstant(name, type, expression, uncertain));
        }
    }

    void problem(Token at, String cause) {
        problems.add(new CppProblem(place(at), CppProblem.Kind.DECLARATION, cause));
    }

    void undecided(Token at, String what) {
        problems.add(new CppProblem(
                place(at), CppProblem.Kind.CONDITION, what + " depends on an #if that only the build can decide"));
    }

    CppFile toFile() {
        return new CppFile(classes, enums, traits, constants, aliases, constructors, conditions, problems);
    }
}
