package dev.unbunch.project.cpp;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the conditions in {@code GetLifetimeReplicatedProps}. They say who is sent a property, and move no handle. */
final class LifetimeReader {
    private static final String PREFIX = "COND_";
    private static final String NONE = "None";
    private static final String UNKNOWN = "";

    private LifetimeReader() {}

    static void read(String owner, Token body, Findings found) {
        // The condition that each FDoRepLifetimeParams variable holds so far.
        Map<String, String> variables = new HashMap<>();
        for (Statement statement : Statement.of(body)) {
            List<Token> tokens = statement.tokens();
            String first = statement.at(0).text();
            int type = Tokens.find(tokens, "FDoRepLifetimeParams");
            if (type >= 0) {
                variables.put(statement.at(type + 1).text(), parameters(Tokens.from(tokens, type + 2), variables));
            } else if (statement.at(2).is("Condition") && statement.at(3).is("=")) {
                variables.put(first, statement.conditional() ? UNKNOWN : condition(Tokens.from(tokens, 4)));
            } else if (statement.at(1).is("=")) {
                variables.put(first, UNKNOWN);
            } else if (first.matches("(DOREPLIFETIME|RESET_REPLIFETIME|DISABLE_REPLICATED_).*")
                    && !first.contains("ACTIVE")) {
                register(owner, statement, variables, found);
            }
        }
    }

    private static void register(String owner, Statement statement, Map<String, String> variables, Findings found) {
        Token macro = statement.at(0);
        List<List<Token>> arguments = Tokens.split(statement.at(1).inner(), ",");
        if (arguments.size() < 2) {
            return;
        }
        String property = Tokens.text(arguments.get(1));
        String condition;
        if (macro.text().startsWith("DISABLE_")) {
            condition = "Never";
        } else if (arguments.size() == 2) {
            condition = NONE;
        } else if (macro.text().contains("WITH_PARAMS")) {
            condition = parameters(arguments.get(2), variables);
        } else {
            condition = condition(arguments.get(2));
        }
        if (condition.equals(UNKNOWN) || statement.conditional()) {
            found.problem(macro, "the condition of " + owner + "::" + property + " is not a plain constant");
        } else {
            found.conditions.add(new CppCondition(owner, property, condition, found.place(macro)));
        }
    }

    /** The condition in a value of FDoRepLifetimeParams: nothing, a variable, or braces. */
    private static String parameters(List<Token> value, Map<String, String> variables) {
        Cursor in = new Cursor(value);
        in.accept("=");
        in.accept("FDoRepLifetimeParams");
        if (in.rest().size() > 1) {
            return UNKNOWN;
        } else if (in.peek().is(Token.Kind.WORD)) {
            return variables.getOrDefault(in.peek().text(), UNKNOWN);
        }
        List<List<Token>> members = Tokens.split(in.peek().inner(), ",");
        // The condition is the first member, whether or not the members are named.
        List<Token> first = members.isEmpty() ? List.of() : members.get(0);
        if (first.isEmpty() || first.get(0).is(".")) {
            return Tokens.at(first, 1).is("Condition") ? condition(Tokens.from(first, 3)) : NONE;
        }
        return condition(first);
    }

    private static String condition(List<Token> value) {
        Cursor in = new Cursor(value);
        String name = in.name();
        return name != null && in.atEnd() && Scopes.last(name).startsWith(PREFIX)
                ? Scopes.last(name).substring(PREFIX.length())
                : UNKNOWN;
    }
}
