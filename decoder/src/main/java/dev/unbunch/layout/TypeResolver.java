package dev.unbunch.layout;

import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.ValueType;
import java.util.List;

/** Says what a declared type is in one release: which members a stock struct has, and how wide an enum is. */
public final class TypeResolver {
    /** The network versions from which an enum's width covers its closing {@code MAX} entry too. */
    private static final int SCOPED_ENUM_COUNTS_MAX = 12;

    private static final int BYTE_ENUM_COUNTS_MAX = 17;

    private final Profile profile;
    private final Release release;

    public TypeResolver(Profile profile, Release release) {
        this.profile = profile;
        this.release = release;
    }

    /** A stock type that has a serializer of its own stays as it is. */
    public ValueType resolve(ValueType type) {
        if (type instanceof ValueType.Stock stock) {
            ValueType defined = StockClasses.of(release).define(stock.name());
            return defined == null ? type : resolve(defined);
        } else if (type instanceof ValueType.EnumType enumeration && enumeration.width() == 0) {
            return new ValueType.EnumType(
                    enumeration.name(), widthOf(enumeration), enumeration.labels(), false, enumeration.entries());
        } else if (type instanceof ValueType.Serialized own) {
            return new ValueType.Serialized(own.name(), resolve(own.members()));
        } else if (type instanceof ValueType.Struct struct) {
            return resolveStruct(struct);
        } else if (type instanceof ValueType.ArrayType array) {
            return new ValueType.ArrayType(resolve(array.element()));
        }
        return type instanceof ValueType.FastArray array
                ? new ValueType.FastArray(resolveStruct(array.item()), array.otherHandles())
                : type;
    }

    public List<Member> resolve(List<Member> members) {
        return members.stream()
                .map(member -> new Member(
                        member.name(), resolve(member.type()), member.condition(), member.handle(), member.uncertain()))
                .toList();
    }

    private ValueType.Struct resolveStruct(ValueType.Struct struct) {
        return new ValueType.Struct(struct.name(), resolve(struct.members()));
    }

    private int widthOf(ValueType.EnumType enumeration) {
        ValueType.Entries entries = enumeration.entries();
        long max = entries != null ? entries.max() : maxOf(enumeration.labels());
        boolean countsMax =
                profile.networkVersion() >= (enumeration.asByte() ? BYTE_ENUM_COUNTS_MAX : SCOPED_ENUM_COUNTS_MAX);
        return Math.max(1, Long.SIZE - Long.numberOfLeadingZeros(countsMax ? max : Math.max(0, max - 1)));
    }

    /** The engine adds a {@code MAX} entry after the others, unless the enum has one. */
    private static int maxOf(List<String> labels) {
        boolean hasMax = !labels.isEmpty() && labels.get(labels.size() - 1).matches("(.*_)?MAX");
        return labels.size() - (hasMax ? 1 : 0);
    }
}
