package dev.unbunch.project;

import static java.util.Objects.requireNonNull;

import dev.unbunch.project.ImportReport.Kind;
import dev.unbunch.project.asset.ObjectPath;
import dev.unbunch.project.asset.PropertyType;
import dev.unbunch.project.asset.UserEnum;
import dev.unbunch.project.asset.UserStruct;
import dev.unbunch.project.asset.Variable;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.TypeNames;
import dev.unbunch.schema.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Says what the type of a Blueprint's variable is on the wire. */
record AssetTypes(AssetIndex index, CppTypes code, Map<String, ValueType> overlay, TypeBuilder builder) {
    /** {@code old} says whether the variable's package predates real numbers, and {@code owner} is where it stands. */
    ValueType of(Variable variable, boolean old, ObjectPath owner) {
        ValueType type = of(variable.type(), old, owner);
        return variable.arraySize() == 1 ? type : builder.fixedArray(type, variable.arraySize(), owner);
    }

    /** The same for a class's variable, which alone can travel as a field. */
    ValueType ofProperty(Variable variable, boolean old, ObjectPath owner) {
        ValueType type = of(variable, old, owner);
        return code.asProperty(TypeNames.of(type), type);
    }

    private ValueType of(PropertyType type, boolean old, ObjectPath owner) {
        if (type instanceof PropertyType.Scalar scalar) {
            return scalar(scalar, old);
        } else if (type instanceof PropertyType.Reference reference) {
            return switch (reference) {
                case OBJECT, WEAK_OBJECT -> ValueType.OBJECT;
                case CLASS -> new ValueType.Reference("UClass*");
                case INTERFACE -> new ValueType.Reference("TScriptInterface<IInterface>");
                case SOFT_OBJECT, SOFT_CLASS -> new ValueType.SoftReference();
            };
        } else if (type instanceof PropertyType.Array array) {
            return new ValueType.ArrayType(of(array.element(), old, owner));
        } else if (type instanceof PropertyType.ByteEnum enumeration) {
            return enumeration(enumeration.enumeration(), true, owner);
        } else if (type instanceof PropertyType.EnumClass enumeration) {
            return enumeration(enumeration.enumeration(), false, owner);
        } else if (type instanceof PropertyType.Struct struct) {
            return struct(struct.struct(), owner);
        }
        String name = ((PropertyType.Other) type).propertyClass();
        return name.startsWith("Struct")
                ? builder.undefined(Kind.UNKNOWN_TYPE, name, owner)
                : builder.unknown(Kind.UNKNOWN_TYPE, name, owner);
    }

    private static ValueType scalar(PropertyType.Scalar scalar, boolean old) {
        String cppName = scalar.name().toLowerCase(Locale.ROOT);
        return switch (scalar) {
            case FLOAT -> old ? new ValueType.Stock(StockClasses.BLUEPRINT_FLOAT) : ValueType.FLOAT;
            case NAME -> ValueType.NAME;
            case STRING -> ValueType.STRING;
            case TEXT -> new ValueType.Stock("FText");
            default -> requireNonNull(TypeNames.builtIn(cppName));
        };
    }

    private ValueType enumeration(ObjectPath saved, boolean asByte, ObjectPath owner) {
        ObjectPath path = index.redirects.follow(saved);
        UserEnum type = index.enums.get(path.toString());
        if (path.isNative() || overlay.containsKey(path.name())) {
            return code.named(path.name(), asByte, owner);
        } else if (type == null || !TypeBuilder.isFree(index.keyOf(type.path()))) {
            return builder.unknown(Kind.UNKNOWN_TYPE, path.toString(), owner);
        }
        return TypeBuilder.enumeration(
                index.keyOf(type.path()),
                type.entries().stream().map(UserEnum.Entry::name).toList(),
                type.entries().stream().map(UserEnum.Entry::value).toList(),
                Math.min(type.max(), 255),
                asByte);
    }

    private ValueType struct(ObjectPath saved, ObjectPath owner) {
        ObjectPath path = index.redirects.follow(saved);
        AssetIndex.Saved<UserStruct> type = index.structs.get(path.toString());
        if (path.isNative() || overlay.containsKey(path.name())) {
            return code.named(path.isNative() ? "F" + path.name() : path.name(), false, owner);
        } else if (type == null) {
            return builder.undefined(Kind.UNKNOWN_TYPE, path.toString(), owner);
        }
        String name = index.keyOf(type.asset().path());
        return builder.struct(
                name,
                path,
                () -> new ValueType.Struct(
                        name,
                        members(
                                type.asset().members().stream()
                                        .filter(member -> !member.notReplicated())
                                        .toList(),
                                type.predatesRealNumbers(),
                                path)));
    }

    List<Member> members(List<Variable> variables, boolean old, ObjectPath owner) {
        return variables.stream()
                .map(variable -> new Member(TypeBuilder.memberName(variable.name()), of(variable, old, owner)))
                .toList();
    }
}
