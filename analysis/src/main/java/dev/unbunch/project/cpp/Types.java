package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads types, and knows the sizes of integers. */
final class Types {
    private static final Set<String> INTEGER_WORDS = Set.of("signed", "unsigned", "char", "short", "int", "long");
    private static final Map<String, Integer> BITS = Map.of(
            "bool", 8, "int8", 8, "uint8", 8, "int16", 16, "uint16", 16, "int32", 32, "uint32", 32, "int64", 64,
            "uint64", 64);

    private Types() {}

    /** Takes a type from the cursor, or returns null. */
    static @Nullable CppType read(Cursor in) {
        return read(in, 0);
    }

    /** The type that the tokens are, with nothing left over. */
    static CppType whole(List<Token> tokens) {
        Cursor in = new Cursor(tokens);
        CppType type = read(in);
        return type != null && in.atEnd() ? type : CppType.UNREADABLE;
    }

    /** The size of an integer type, or 0 for any other. */
    static int bits(CppType type) {
        return type.pointer() ? 0 : BITS.getOrDefault(type.name(), 0);
    }

    /** What a value becomes in an integer type. Null for any other type, and for a value that a long cannot hold. */
    static @Nullable Long convert(long value, CppType type) {
        int unused = Long.SIZE - bits(type);
        if (unused == Long.SIZE || (type.name().equals("uint64") && value < 0)) {
            return null;
        } else if (type.name().equals("bool")) {
            return value == 0 ? 0L : 1L;
        }
        return type.name().startsWith("u") ? (value << unused) >>> unused : (value << unused) >> unused;
    }

    private static @Nullable CppType read(Cursor in, int depth) {
        in.skipDecoration();
        String name = INTEGER_WORDS.contains(in.peek().text()) ? integer(in) : in.name();
        if (name == null || depth == Tokens.MAX_DEPTH) {
            return null;
        }
        List<CppType> arguments = new ArrayList<>();
        if (in.accept("<")) {
            do {
                CppType argument =
                        in.peek().is(Kind.NUMBER) ? CppType.named(in.take().text()) : read(in, depth + 1);
                if (argument == null) {
                    return null;
                }
                arguments.add(argument);
            } while (in.accept(","));
            if (!in.accept(">")) {
                return null;
            }
        }
        int stars = 0;
        while (in.peek().is("*") || in.peek().is("&") || in.peek().is("const")) {
            stars += in.take().is("*") ? 1 : 0;
        }
        return stars > 1 ? null : new CppType(standardName(name), arguments, stars == 1);
    }

    private static String integer(Cursor in) {
        List<String> words = new ArrayList<>();
        while (INTEGER_WORDS.contains(in.peek().text())) {
            words.add(in.take().text());
        }
        int longs = (int) words.stream().filter("long"::equals).count();
        if (longs == 1 || words.equals(List.of("char"))) {
            // The size of a long and the sign of a char depend on the platform.
            return String.join(" ", words);
        }
        int bits = words.contains("char") ? 8 : words.contains("short") ? 16 : longs == 0 ? 32 : 64;
        return (words.contains("unsigned") ? "uint" : "int") + bits;
    }

    private static String standardName(String name) {
        String plain = name.startsWith("::") ? name.substring(2) : name;
        return plain.endsWith("_t") ? plain.replaceFirst("^(?:std::)?(u?int\\d+)_t$", "$1") : plain;
    }
}
