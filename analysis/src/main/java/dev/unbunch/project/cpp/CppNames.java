package dev.unbunch.project.cpp;

import dev.unbunch.project.cpp.Token.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates expressions with the constants, enums and aliases of all files. An answer is empty if a name is unknown, or
 * has several meanings that disagree. It is for one thread.
 */
public final class CppNames {
    /** How many constants, macros or aliases may be defined by one another in a row. */
    private static final int MAX_CHAIN = 32;

    /** How many tokens an expression, or parts a type, may have once its macros or aliases are replaced. */
    private static final int MAX_EXPANSION = 1000;

    /** A name that is defined more often than this is taken as ambiguous. */
    private static final int MAX_MEANINGS = 64;

    private static final CppType AUTO = CppType.named("auto");
    private static final Set<String> TEXT_WRAPPERS = Set.of("TEXT", "FName", "FLazyName", "FString");
    private static final Map<String, Long> ENGINE_NUMBERS = Map.of(
            "INDEX_NONE",
            -1L,
            "MAX_int8",
            0x7FL,
            "MAX_uint8",
            0xFFL,
            "MAX_int16",
            0x7FFFL,
            "MAX_uint16",
            0xFFFFL,
            "MAX_int32",
            0x7FFFFFFFL,
            "MAX_uint32",
            0xFFFFFFFFL);
    private static final Map<String, String> ENGINE_TEXTS = Map.of(
            "CharacterMovementComponentName", "CharMoveComp",
            "CapsuleComponentName", "CollisionCylinder",
            "ACharacter::MeshComponentName", "CharacterMesh0",
            "ADefaultPawn::MeshComponentName", "MeshComponent0",
            "ADefaultPawn::MovementComponentName", "MovementComponent0",
            "ADefaultPawn::CollisionComponentName", "CollisionComponent0",
            "ASpectatorPawn::MovementComponentName", "MovementComponent0");

    /** A constant, or an enum's entry: so many entries after the last one with a value, or else after zero. */
    private record Meaning(@Nullable Expression base, int offset, CppType type, boolean uncertain) {}

    private final Map<String, String> parents = new HashMap<>();
    private final NameTable<Meaning> numbers = new NameTable<>(parents);
    private final NameTable<CppConstant> texts = new NameTable<>(parents);
    private final NameTable<CppConstant> macros = new NameTable<>(parents);
    private final NameTable<CppAlias> aliases = new NameTable<>(parents);
    private final Map<Expression, Optional<Long>> knownNumbers = new HashMap<>();
    private final Map<Expression, Optional<String>> knownTexts = new HashMap<>();
    private int expansionLeft;

    public CppNames(Collection<CppFile> files) {
        files.forEach(this::add);
    }

    private void add(CppFile file) {
        for (CppClass declared : file.classes()) {
            if (declared.parent() != null) {
                parents.putIfAbsent(declared.name(), declared.parent());
            }
        }
        for (CppConstant constant : file.constants()) {
            Place place = constant.value().place();
            if (constant.type().equals(CppConstant.MACRO)) {
                macros.add(constant.name(), constant, place, isHeader(place));
            } else {
                Meaning meaning = new Meaning(constant.value(), 0, constant.type(), constant.uncertain());
                numbers.add(constant.name(), meaning, place, isHeader(place));
                // A name is declared in a header, but gets its text in a source file.
                texts.add(constant.name(), constant, place, true);
            }
        }
        for (CppEnum declared : file.enums()) {
            List<Meaning> meanings = meanings(declared);
            for (int i = 0; i < meanings.size(); i++) {
                String entry = declared.entries().get(i).name();
                Place place = declared.place();
                numbers.add(Scopes.join(declared.cppName(), entry), meanings.get(i), place, isHeader(place));
                if (declared.form() != CppEnum.Form.ENUM_CLASS) {
                    String outer = Scopes.outer(declared.cppName());
                    numbers.add(Scopes.join(outer, entry), meanings.get(i), place, isHeader(place));
                }
            }
        }
        file.aliases().forEach(alias -> aliases.add(alias.name(), alias, alias.place(), isHeader(alias.place())));
    }

    private static boolean isHeader(Place place) {
        return !place.file().regionMatches(true, place.file().length() - 4, ".cpp", 0, 4);
    }

    private static List<Meaning> meanings(CppEnum declared) {
        CppType type = declared.underlying() == null ? AUTO : declared.underlying();
        List<Meaning> meanings = new ArrayList<>();
        Expression base = null;
        int offset = 0;
        for (CppEnum.Entry entry : declared.entries()) {
            if (entry.value() != null) {
                base = entry.value();
                offset = 0;
            }
            meanings.add(new Meaning(base, offset++, type, declared.uncertain()));
        }
        return meanings;
    }

    /** An integer, such as the size of an array. */
    public OptionalLong number(Expression expression) {
        Long value = number(expression, 0);
        return value == null ? OptionalLong.empty() : OptionalLong.of(value);
    }

    /** The value of each entry, in order. */
    public Optional<List<Long>> values(CppEnum declared) {
        List<Long> values = new ArrayList<>();
        for (Meaning meaning : meanings(declared)) {
            Long value = value(meaning, 0);
            if (value == null) {
                return Optional.empty();
            }
            values.add(value);
        }
        return declared.uncertain() ? Optional.empty() : Optional.of(values);
    }

    /** A name, such as a subobject's. The constants that name the subobjects of the engine's pawns are known. */
    public Optional<String> text(Expression expression) {
        return Optional.ofNullable(text(expression, 0));
    }

    /**
     * The type with its aliases replaced, in its arguments too. The scope is the class that it is used in. An alias
     * with several meanings becomes {@link CppType#UNREADABLE}.
     */
    public CppType resolve(CppType type, String scope) {
        expansionLeft = MAX_EXPANSION;
        return resolve(type, scope, 0);
    }

    private CppType resolve(CppType type, String scope, int depth) {
        if (--expansionLeft < 0 || depth > Tokens.MAX_DEPTH) {
            return CppType.UNREADABLE;
        }
        List<CppAlias> meanings = type.arguments().isEmpty() ? aliases.find(type.name(), scope, "") : List.of();
        // C's "typedef struct FThing FThing" changes nothing.
        if (meanings.stream()
                .limit(MAX_MEANINGS)
                .allMatch(alias -> alias.type().name().equals(type.name()))) {
            List<CppType> arguments = type.arguments().stream()
                    .map(inner -> resolve(inner, scope, depth + 1))
                    .toList();
            return new CppType(type.name(), arguments, type.pointer());
        }
        CppType meant = agreed(meanings, alias -> resolve(alias.type(), Scopes.outer(alias.name()), depth + 1));
        return meant == null || (meant.pointer() && type.pointer())
                ? CppType.UNREADABLE
                : new CppType(meant.name(), meant.arguments(), meant.pointer() || type.pointer());
    }

    private @Nullable Long number(Expression expression, int depth) {
        // The empty answer that is stored first is what a circular definition finds.
        Optional<Long> known = knownNumbers.putIfAbsent(expression, Optional.empty());
        if (known != null || depth > MAX_CHAIN) {
            return known == null ? null : known.orElse(null);
        }
        Long value = Arithmetic.evaluate(tokens(expression), name -> {
            List<Meaning> meanings = find(numbers, name, expression);
            return meanings.isEmpty() ? ENGINE_NUMBERS.get(name) : agreed(meanings, each -> value(each, depth + 1));
        });
        knownNumbers.put(expression, Optional.ofNullable(value));
        return value;
    }

    private @Nullable Long value(Meaning meaning, int depth) {
        Long base = meaning.base() == null ? Long.valueOf(0) : number(meaning.base(), depth);
        if (base == null || meaning.uncertain() || base > Long.MAX_VALUE - meaning.offset()) {
            return null;
        }
        long value = base + meaning.offset();
        return meaning.type().equals(AUTO) ? Long.valueOf(value) : Types.convert(value, resolve(meaning.type(), ""));
    }

    private @Nullable String text(Expression expression, int depth) {
        Optional<String> known = knownTexts.putIfAbsent(expression, Optional.empty());
        if (known != null || depth > MAX_CHAIN) {
            return known == null ? null : known.orElse(null);
        }
        List<Token> tokens = tokens(expression);
        while (tokens.size() == 2 && TEXT_WRAPPERS.contains(tokens.get(0).text())) {
            tokens = tokens.get(1).inner();
        }
        Cursor in = new Cursor(tokens);
        String name = in.name();
        String text = null;
        if (name != null && in.atEnd()) {
            List<CppConstant> meanings = find(texts, name, expression);
            text = meanings.isEmpty()
                    ? engineText(name, expression)
                    : agreed(meanings, each -> each.uncertain() ? null : text(each.value(), depth + 1));
        } else if (tokens.size() == 1 && tokens.get(0).is(Kind.QUOTED)) {
            String literal = tokens.get(0).text();
            if (literal.matches("L?\"[^\"\\\\]+\"")) {
                text = literal.substring(literal.indexOf('"') + 1, literal.length() - 1);
            }
        }
        knownTexts.put(expression, Optional.ofNullable(text));
        return text;
    }

    /** The constant belongs to the first of the engine's classes among the ancestors of the class that is named. */
    private @Nullable String engineText(String name, Expression usedIn) {
        String owner = Scopes.outer(name);
        if (owner.isEmpty() || owner.equals("Super") || owner.equals("ThisClass")) {
            owner = Scopes.last(usedIn.scope());
        }
        for (int step = 0; step < Tokens.MAX_DEPTH; step++) {
            owner = parents.getOrDefault(owner, owner);
        }
        return ENGINE_TEXTS.getOrDefault(Scopes.join(owner, Scopes.last(name)), ENGINE_TEXTS.get(Scopes.last(name)));
    }

    private <T> List<T> find(NameTable<T> table, String name, Expression usedIn) {
        String owner = Scopes.last(usedIn.scope());
        String meant = switch (Scopes.outer(name)) {
            case "ThisClass" -> Scopes.join(owner, Scopes.last(name));
            case "Super" -> Scopes.join(parents.getOrDefault(owner, "Super"), Scopes.last(name));
            default -> name;
        };
        return table.find(meant, usedIn.scope(), usedIn.place().file());
    }

    /** The expression with its macros replaced as text, as the compiler sees it. Empty if that cannot be done. */
    private List<Token> tokens(Expression expression) {
        expansionLeft = MAX_EXPANSION;
        List<Token> flat = new ArrayList<>();
        try {
            return expand(expression.text(), expression.place().file(), 0, flat) ? Tokens.nest(flat) : List.of();
        } catch (UnreadableException e) {
            return List.of();
        }
    }

    private boolean expand(String text, String file, int depth, List<Token> flat) {
        for (Token token : Lexer.read(text)) {
            boolean replaceable = token.is(Kind.WORD) && !TEXT_WRAPPERS.contains(token.text());
            List<CppConstant> meanings = replaceable ? macros.find(token.text(), "", file) : List.of();
            if (--expansionLeft < 0) {
                return false;
            } else if (meanings.isEmpty()) {
                flat.add(token);
            } else {
                String body = agreed(
                        meanings,
                        macro -> macro.uncertain() ? null : macro.value().text());
                if (body == null || depth == MAX_CHAIN || !expand(body, file, depth + 1, flat)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The value that every meaning has, if they all have the same. */
    private static <T, V> @Nullable V agreed(List<T> meanings, Function<T, @Nullable V> evaluate) {
        V agreed = null;
        for (T meaning : meanings) {
            V value = meanings.size() > MAX_MEANINGS ? null : evaluate.apply(meaning);
            if (value == null || (agreed != null && !agreed.equals(value))) {
                return null;
            }
            agreed = value;
        }
        return agreed;
    }
}
