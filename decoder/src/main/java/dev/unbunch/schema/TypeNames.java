package dev.unbunch.schema;

import dev.unbunch.actor.Vector;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The C++ names of types, in which schemas are written and from which a recording's checksums are made. */
public final class TypeNames {
    /** The name of a fast array of an item struct. It is unbunch's own: in C++ each one is a struct of the game's. */
    public static final String FAST_ARRAY = "TFastArray";

    public static final String ENUM_AS_BYTE = "TEnumAsByte";

    /** More names of unbunch's own, for {@link ValueType.CustomDelta} and {@link ValueType.Undefined}. */
    static final String CUSTOM_DELTA = "TCustomDelta";

    static final String UNDEFINED = "undefined";

    private static final Pattern SOFT_REFERENCE = Pattern.compile("TSoft(Object|Class)Ptr<\\w+>");
    private static final Pattern UNSIGNED = Pattern.compile("uint([1-9]|[1-5]\\d|6[0-4])");

    private static final Map<String, ValueType> PLAIN = new LinkedHashMap<>();
    private static final Map<String, String> ALIASES = Map.of(
            "int",
            "int32",
            "byte",
            "uint8",
            "string",
            "FString",
            "name",
            "FName",
            "object",
            "UObject*",
            "vector",
            "FVector",
            "rotator",
            "FRotator");
    private static final Pattern REFERENCE =
            Pattern.compile("\\w+\\*|(TObjectPtr|TWeakObjectPtr|TSubclassOf|TScriptInterface)<\\w+>");

    static {
        PLAIN.put("bool", ValueType.BOOL);
        for (int width = 8; width <= 64; width *= 2) {
            PLAIN.put("int" + width, new ValueType.Int(width, true));
            PLAIN.put("uint" + width, new ValueType.Int(width, false));
        }
        PLAIN.put("float", ValueType.FLOAT);
        PLAIN.put("double", new ValueType.Real(true));
        PLAIN.put("FString", ValueType.STRING);
        PLAIN.put("FName", ValueType.NAME);
        PLAIN.put("FVector", new ValueType.VectorType(null));
        PLAIN.put("FVector_NetQuantize", new ValueType.VectorType(Vector.Quantization.WHOLE));
        PLAIN.put("FVector_NetQuantize10", new ValueType.VectorType(Vector.Quantization.TENTHS));
        PLAIN.put("FVector_NetQuantize100", new ValueType.VectorType(Vector.Quantization.HUNDREDTHS));
        PLAIN.put("FVector_NetQuantizeNormal", new ValueType.NormalType());
        PLAIN.put("FRotator", new ValueType.RotatorType());
        PLAIN.put("FRepMovement", new ValueType.MovementType(Movement.Precision.DEFAULT));
        PLAIN.put("FUniqueNetIdRepl", new ValueType.UniqueIdType());
        PLAIN.put("TSoftObjectPtr<UObject>", new ValueType.SoftReference());
    }

    private TypeNames() {}

    /** The types that need no definition and name no class. */
    public static Set<String> plain() {
        return Collections.unmodifiableSet(PLAIN.keySet());
    }

    /** The type of that name, or null if it is none that needs no definition. */
    public static @Nullable ValueType builtIn(String name) {
        String spelled = ALIASES.getOrDefault(name, name);
        if (REFERENCE.matcher(spelled).matches()) {
            return new ValueType.Reference(spelled);
        } else if (SOFT_REFERENCE.matcher(spelled).matches()) {
            return new ValueType.SoftReference();
        } else if (UNSIGNED.matcher(spelled).matches()) {
            return new ValueType.Int(Integer.parseInt(spelled.substring("uint".length())), false);
        }
        return PLAIN.get(spelled);
    }

    /** The argument of {@code template<argument>}, or null if the name is not of that template. */
    public static @Nullable String argument(String template, String name) {
        return name.startsWith(template + "<") && name.endsWith(">") && !name.endsWith("<>")
                ? name.substring(template.length() + 1, name.length() - 1)
                : null;
    }

    /** The name that a schema file gives a type. Unlike {@link #of}, it keeps all that the linker needs. */
    static String declared(ValueType type) {
        return spell(type, true);
    }

    public static String of(ValueType type) {
        return spell(type, false);
    }

    private static String spell(ValueType type, boolean declared) {
        if (type instanceof ValueType.Reference reference) {
            return reference.name();
        } else if (type instanceof ValueType.EnumType enumeration) {
            return declared && enumeration.asByte()
                    ? ENUM_AS_BYTE + "<" + enumeration.name() + ">"
                    : enumeration.name();
        } else if (type instanceof ValueType.Stock stock) {
            return stock.name();
        } else if (type instanceof ValueType.CustomDelta custom) {
            return declared ? CUSTOM_DELTA + "<" + custom.name() + "," + custom.handles() + ">" : custom.name();
        } else if (type instanceof ValueType.Serialized own) {
            return own.name();
        } else if (type instanceof ValueType.Int integer) {
            return (integer.signed() ? "int" : "uint") + integer.width();
        } else if (type instanceof ValueType.Undefined undefined) {
            return declared ? UNDEFINED + "<" + undefined.name() + ">" : undefined.name();
        } else if (type instanceof ValueType.Unknown unknown) {
            return declared && !unknown.name().equals(ValueType.Unknown.NAME)
                    ? ValueType.Unknown.NAME + "<" + unknown.name() + ">"
                    : unknown.name();
        } else if (type instanceof ValueType.ArrayType array) {
            return "TArray<" + spell(array.element(), declared) + ">";
        } else if (type instanceof ValueType.FastArray array) {
            String others = declared && array.otherHandles() > 0 ? "," + array.otherHandles() : "";
            return FAST_ARRAY + "<" + of(array.item()) + others + ">";
        } else if (type instanceof ValueType.Struct struct) {
            return struct.isFixedArray()
                    ? spell(struct.members().get(0).type(), declared) + "["
                            + struct.members().size() + "]"
                    : struct.name();
        }
        for (Map.Entry<String, ValueType> plain : PLAIN.entrySet()) {
            if (plain.getValue().equals(type)) {
                return plain.getKey();
            }
        }
        return type instanceof ValueType.MovementType ? "FRepMovement" : "FVector_NetQuantize";
    }
}
