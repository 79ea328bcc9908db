package dev.unbunch.project;

import dev.unbunch.codec.NativeSerializers;
import dev.unbunch.project.ImportReport.Kind;
import dev.unbunch.project.cpp.CppClass;
import dev.unbunch.project.cpp.CppEnum;
import dev.unbunch.project.cpp.CppMember;
import dev.unbunch.project.cpp.CppTraits;
import dev.unbunch.project.cpp.CppType;
import dev.unbunch.project.cpp.Expression;
import dev.unbunch.project.cpp.Place;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.TypeNames;
import dev.unbunch.schema.ValueType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;

/** Says what a C++ type is on the wire. Whatever the project does not define is looked for among the engine's own. */
final class CppTypes {
    private static final String FAST_ARRAY = "FFastArraySerializer";
    private static final String FAST_ITEM = "FFastArraySerializerItem";
    private static final int MAX_BASES = 32;
    private static final int MAX_DELTA_HANDLES = 999;

    /** The engine's structs that games derive from, and that have no replicated member. */
    private static final Set<String> EMPTY_BASES =
            Set.of(FAST_ARRAY, FAST_ITEM, "FTableRowBase", "FGameplayAbilityTargetData");

    private static final Set<String> POINTERS =
            Set.of("TObjectPtr", "TWeakObjectPtr", "TSubclassOf", "TScriptInterface");

    private final CppIndex index;
    private final Map<String, ValueType> overlay;

    /** The names that have been looked up, so that a misspelt one in the overlay can be told. */
    final Set<String> asked = new HashSet<>();

    private final TypeBuilder builder;

    CppTypes(CppIndex index, Map<String, ValueType> overlay, TypeBuilder builder) {
        this.index = index;
        this.overlay = overlay;
        this.builder = builder;
    }

    /** The type of a struct's member. */
    ValueType of(CppMember member, CppClass owner) {
        ValueType type = member.bitField() ? ValueType.BOOL : of(member.type(), owner, member.place());
        Expression size = member.arraySize();
        if (size == null) {
            return type;
        }
        OptionalLong count = index.names.number(size);
        return count.isPresent()
                ? builder.fixedArray(type, count.getAsLong(), member.place())
                : builder.undefined(Kind.EXPRESSION, member.type() + "[" + size.text() + "]", member.place());
    }

    /** The type of a class's property, which alone can travel as a field. */
    ValueType ofProperty(CppMember member, CppClass owner) {
        ValueType type = of(member, owner);
        return member.arraySize() == null
                ? asProperty(index.names.resolve(member.type(), owner.name()).name(), type)
                : type;
    }

    ValueType of(CppType type, CppClass owner, Place place) {
        return of(index.names.resolve(type, owner.name()), place);
    }

    private ValueType of(CppType type, Place place) {
        CppType argument = type.arguments().isEmpty() ? null : type.arguments().get(0);
        if (type.pointer()) {
            return Objects.requireNonNullElse(TypeNames.builtIn(type.toString()), ValueType.OBJECT);
        } else if (argument == null) {
            return named(type.name(), false, place);
        } else if (POINTERS.contains(type.name())) {
            String target = argument.name().matches("\\w{1,200}") ? argument.name() : "UObject";
            return new ValueType.Reference(type.name() + "<" + target + ">");
        }
        return switch (type.name()) {
            case "TArray" -> new ValueType.ArrayType(of(argument, place));
            case "TEnumAsByte" -> named(argument.name(), true, place);
            case "TSoftObjectPtr", "TSoftClassPtr", "TAssetPtr", "TAssetSubclassOf" -> new ValueType.SoftReference();
            default -> builder.unknown(Kind.UNKNOWN_TYPE, type.toString(), place);
        };
    }

    /** A struct, an enum or a number. */
    ValueType named(String cppName, boolean asByte, Object place) {
        // An enum in a namespace is used as ETeam::Type, and the engine calls it ETeam.
        String name = cppName.replaceFirst("^::", "").replaceFirst("::.*", "");
        asked.add(name);
        ValueType given = overlay.containsKey(name) ? overlay.get(name) : TypeNames.builtIn(name);
        CppEnum enumeration = index.enums.get(name);
        CppClass struct = index.structs.get(name);
        if (given instanceof ValueType.EnumType stated) {
            return new ValueType.EnumType(name, stated.width(), stated.labels(), asByte, stated.entries());
        } else if (given != null) {
            return given;
        } else if (enumeration != null) {
            return of(enumeration, asByte);
        } else if (StockClasses.hasType(name) && (struct == null || NativeSerializers.find(name) != null)) {
            return new ValueType.Stock(name);
        } else if (struct != null) {
            return builder.struct(name, struct.place(), () -> define(struct));
        }
        return asByte || name.matches("E[A-Z].*")
                ? builder.unknown(Kind.UNKNOWN_TYPE, name, place)
                : builder.undefined(Kind.UNKNOWN_TYPE, name, place);
    }

    private ValueType of(CppEnum type, boolean asByte) {
        List<Long> values = type.uncertain() ? null : index.names.values(type).orElse(null);
        if (index.reportRival(type, type.name())) {
            return new ValueType.Unknown(type.name());
        } else if (values == null || !TypeBuilder.isFree(type.name())) {
            return builder.unknown(Kind.EXPRESSION, type.name(), type.place());
        }
        List<String> labels = type.entries().stream().map(CppEnum.Entry::name).toList();
        long largest = values.stream().max(Long::compare).orElse(-1L);
        boolean closed = labels.contains("MAX") || labels.contains(prefixOf(type, labels) + "_MAX");
        long limit = limitOf(type);
        long max = largest >= limit ? limit : closed ? largest : largest + 1;
        return TypeBuilder.enumeration(
                type.name(), labels, values, Math.max(0, max), asByte || type.form() != CppEnum.Form.ENUM_CLASS);
    }

    /** What the engine puts before {@code _MAX} to name the entry that it adds. */
    private static String prefixOf(CppEnum type, List<String> labels) {
        String scope = type.form() == CppEnum.Form.PLAIN ? "" : type.name() + "::";
        String common = labels.isEmpty() ? "" : labels.get(0);
        for (String label : labels) {
            while (!label.startsWith(common)) {
                common = common.substring(0, common.length() - 1);
            }
        }
        int cut = (scope + common).lastIndexOf('_');
        return cut <= 0 ? type.name() : (scope + common).substring(cut >= scope.length() ? scope.length() : 0, cut);
    }

    /** An enum is never wider than the integer under it. */
    private static long limitOf(CppEnum type) {
        String underlying =
                type.underlying() == null ? "int32" : type.underlying().name();
        int bits = type.form() != CppEnum.Form.ENUM_CLASS
                ? Byte.SIZE
                : TypeNames.builtIn(underlying) instanceof ValueType.Int integer ? integer.width() : Long.SIZE;
        return bits == Long.SIZE ? Long.MAX_VALUE : (1L << bits) - 1;
    }

    private ValueType define(CppClass struct) {
        CppTraits traits = index.traits.get(struct.name());
        if (traits != null && traits.uncertain()) {
            return builder.undefined(Kind.OWN_SERIALIZER, struct.name(), traits.place());
        } else if (traits != null && traits.netSerializer()) {
            return builder.unknown(Kind.OWN_SERIALIZER, struct.name(), struct.place());
        }
        List<Member> members = new ArrayList<>();
        for (CppClass level : baseFirst(struct)) {
            String base = level.parent();
            List<CppMember> sent = new ArrayList<>(CppIndex.sentMembers(level));
            if (index.reportRival(level, level.name())
                    || level.uncertain()
                    || sent.stream().anyMatch(CppMember::uncertain)) {
                return new ValueType.Undefined(struct.name());
            } else if (members.isEmpty()
                    && base != null
                    && !EMPTY_BASES.contains(base)
                    && !index.structs.containsKey(base)) {
                members.add(new Member("Super", engineBase(base, level)));
            }
            sent.sort(Comparator.comparingInt(CppMember::offsetRank)
                    .thenComparing(member -> member.name().toLowerCase(Locale.ROOT)));
            sent.forEach(member -> members.add(new Member(TypeBuilder.memberName(member.name()), of(member, level))));
        }
        return new ValueType.Struct(struct.name(), members);
    }

    /** A serializer is not inherited, so what counts of a base is its members, and only flattened structs list those. */
    private ValueType engineBase(String base, CppClass derived) {
        asked.add(base);
        if (overlay.get(base) instanceof ValueType.Struct given) {
            return given;
        }
        return NativeSerializers.find(base) == null && StockClasses.newest().define(base) instanceof ValueType.Struct
                ? new ValueType.Stock(base)
                : builder.undefined(Kind.UNKNOWN_TYPE, base, derived.place());
    }

    private Deque<CppClass> baseFirst(CppClass struct) {
        Deque<CppClass> levels = new ArrayDeque<>();
        CppClass level = struct;
        while (level != null && levels.size() < MAX_BASES) {
            levels.push(level);
            level = level.parent() == null ? null : index.structs.get(level.parent());
        }
        return levels;
    }

    private boolean derivesFrom(String struct, String base) {
        CppClass declared = index.structs.get(struct);
        return declared != null && baseFirst(declared).stream().anyMatch(level -> base.equals(level.parent()));
    }

    /** A struct with a delta serializer travels as a field if it is a class's property, and is ordinary anywhere else. */
    ValueType asProperty(String name, ValueType type) {
        CppTraits traits = index.traits.get(name);
        if (traits == null || !traits.netDeltaSerializer() || !(type instanceof ValueType.Struct struct)) {
            return type;
        }
        int handles = handlesOf(struct);
        if (handles > MAX_DELTA_HANDLES) {
            return builder.undefined(Kind.OWN_SERIALIZER, name, traits.place());
        }
        List<ValueType.Struct> items = new ArrayList<>();
        for (Member member : struct.members()) {
            if (member.type() instanceof ValueType.ArrayType array
                    && array.element() instanceof ValueType.Struct item
                    && derivesFrom(item.name(), FAST_ITEM)) {
                items.add(item);
            }
        }
        if (items.size() == 1 && derivesFrom(name, FAST_ARRAY)) {
            return new ValueType.FastArray(items.get(0), handles - 1);
        }
        builder.unknown(Kind.OWN_SERIALIZER, name, traits.place());
        return new ValueType.CustomDelta(name, handles);
    }

    /** More than the limit if it is not known. */
    private static int handlesOf(ValueType type) {
        ValueType defined =
                type instanceof ValueType.Stock stock ? StockClasses.newest().define(stock.name()) : type;
        if (defined instanceof ValueType.Struct struct) {
            return struct.members().stream()
                    .mapToInt(member -> handlesOf(member.type()))
                    .sum();
        }
        return defined instanceof ValueType.Undefined ? MAX_DELTA_HANDLES + 1 : 1;
    }
}
