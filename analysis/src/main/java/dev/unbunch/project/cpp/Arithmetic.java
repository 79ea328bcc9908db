package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.Token.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Evaluates an integer expression. Null stands for a value that is unknown, and {@code 0 && unknown} is still 0. */
final class Arithmetic {
    private static final int MAX_DEPTH = 32;

    /** Binary operators, from the loosest to the tightest. */
    private static final List<Set<String>> LEVELS = List.of(
            Set.of("||"),
            Set.of("&&"),
            Set.of("|"),
            Set.of("^"),
            Set.of("&"),
            Set.of("==", "!="),
            Set.of("<", "<=", ">", ">="),
            Set.of("<<", ">>"),
            Set.of("+", "-"),
            Set.of("*", "/", "%"));

    /** Operators whose result for a negative number depends on whether C++ takes it as unsigned. */
    private static final Set<String> SIGN_DEPENDENT = Set.of("<", "<=", ">", ">=", "==", "!=", ">>", "/", "%");

    interface Names {
        @Nullable
        Long value(String name);
    }

    private final Cursor in;
    private final Names names;
    private boolean malformed;

    private Arithmetic(List<Token> tokens, Names names) {
        this.in = new Cursor(tokens);
        this.names = names;
    }

    static @Nullable Long evaluate(List<Token> tokens, Names names) {
        return evaluate(tokens, names, 0);
    }

    private static @Nullable Long evaluate(List<Token> tokens, Names names, int depth) {
        Arithmetic reader = new Arithmetic(tokens, names);
        Long value = reader.choice(depth);
        return reader.malformed || !reader.in.atEnd() ? null : value;
    }

    private @Nullable Long choice(int depth) {
        Long test = binary(0, depth);
        if (malformed || !in.accept("?")) {
            return test;
        }
        Long ifTrue = choice(depth + 1);
        malformed |= !in.accept(":");
        Long ifFalse = choice(depth + 1);
        return test == null ? null : test != 0 ? ifTrue : ifFalse;
    }

    private @Nullable Long binary(int loosest, int depth) {
        Long left = unary(depth);
        while (!malformed) {
            boolean split =
                    in.peek().is(">") && (in.peek(1).is(">") || in.peek(1).is("="));
            String operator = in.peek().text() + (split ? in.peek(1).text() : "");
            int level = loosest;
            while (level < LEVELS.size() && !LEVELS.get(level).contains(operator)) {
                level++;
            }
            if (level == LEVELS.size()) {
                break;
            }
            in.take(split ? 2 : 1);
            left = apply(operator, left, binary(level + 1, depth + 1));
        }
        return left;
    }

    private @Nullable Long unary(int depth) {
        Token next = in.peek();
        if (depth > MAX_DEPTH) {
            malformed = true;
            return null;
        } else if (next.is(Kind.NUMBER)) {
            return literal(in.take().text());
        } else if (in.accept("+")) {
            return unary(depth + 1);
        } else if (in.accept("-")) {
            return apply("-", 0L, unary(depth + 1));
        } else if (in.accept("~")) {
            return apply("^", -1L, unary(depth + 1));
        } else if (in.accept("!")) {
            return apply("==", 0L, unary(depth + 1));
        } else if (next.is(Kind.PARENTHESES)) {
            CppType type = Types.whole(in.take().inner());
            return Types.bits(type) > 0 ? convert(unary(depth + 1), type) : evaluate(next.inner(), names, depth + 1);
        } else if (in.accept("static_cast")) {
            CppType type = in.accept("<") ? Types.read(in) : null;
            malformed |= type == null || !in.accept(">");
            return type == null ? null : convert(unary(depth + 1), type);
        }
        String name = in.name();
        if (name == null) {
            malformed = true;
            return null;
        } else if (in.peek().is(Kind.PARENTHESES)) {
            // A call has a value only if it is a cast, such as int32(X).
            return convert(evaluate(in.take().inner(), names, depth + 1), Types.whole(List.of(next)));
        } else if (name.equals("true") || name.equals("false")) {
            return truth(name.equals("true"));
        }
        return names.value(name);
    }

    private static @Nullable Long convert(@Nullable Long value, CppType type) {
        return value == null ? null : Types.convert(value, type);
    }

    private static @Nullable Long literal(String text) {
        String digits = text.toLowerCase(Locale.ROOT).replace("'", "").replaceFirst("[ul]{1,3}$", "");
        try {
            return digits.startsWith("0b") ? Long.valueOf(digits.substring(2), 2) : Long.decode(digits);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static @Nullable Long apply(String operator, @Nullable Long left, @Nullable Long right) {
        if (operator.equals("&&") && ((left != null && left == 0) || (right != null && right == 0))) {
            return 0L;
        } else if (operator.equals("||") && ((left != null && left != 0) || (right != null && right != 0))) {
            return 1L;
        } else if (left == null || right == null) {
            return null;
        }
        long a = left;
        long b = right;
        boolean shift = operator.equals("<<") || operator.equals(">>");
        if ((SIGN_DEPENDENT.contains(operator) && (a < 0 || b < 0)) || (shift && (b < 0 || b >= Long.SIZE - 1))) {
            return null;
        }
        try {
            return switch (operator) {
                case "||" -> 0L;
                case "&&" -> 1L;
                case "|" -> a | b;
                case "^" -> a ^ b;
                case "&" -> a & b;
                case "==" -> truth(a == b);
                case "!=" -> truth(a != b);
                case "<" -> truth(a < b);
                case "<=" -> truth(a <= b);
                case ">" -> truth(a > b);
                case ">=" -> truth(a >= b);
                case "<<" -> Math.multiplyExact(a, 1L << b);
                case ">>" -> a >> b;
                case "+" -> Math.addExact(a, b);
                case "-" -> Math.subtractExact(a, b);
                case "*" -> Math.multiplyExact(a, b);
                case "/" -> a / b;
                case "%" -> a % b;
                default -> throw new IllegalArgumentException(operator);
            };
        } catch (ArithmeticException e) {
            return null;
        }
    }

    private static long truth(boolean value) {
        return value ? 1 : 0;
    }
}
