package dev.unbunch.schema;

import static java.util.Objects.requireNonNull;

import dev.unbunch.json.JsonFileException;
import dev.unbunch.json.JsonValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The resource {@code stock-classes.json}. {@code docs/stock-classes.md} describes its keys. */
final class StockTables {
    private static final StockTables LOADED = load();

    private final List<String> releases;
    private final Map<String, JsonValue> classes;
    private final Map<String, JsonValue> structs;
    private final Map<String, JsonValue> enums;
    private final Set<String> natives = new TreeSet<>();

    private interface Lookup<T> {
        T get() throws JsonFileException;
    }

    private StockTables(JsonValue root) throws JsonFileException {
        releases = List.copyOf(root.required("releases").members().keySet());
        classes = root.required("classes").members();
        structs = root.required("structs").members();
        enums = root.required("enums").members();
        for (JsonValue name : root.required("native").items()) {
            natives.add(name.text());
        }
    }

    static StockTables get() {
        return LOADED;
    }

    private static StockTables load() {
        try (InputStream in = requireNonNull(StockTables.class.getResourceAsStream("stock-classes.json"))) {
            return new StockTables(JsonValue.parse(in.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The resource is the project's own, so a fault in it is a bug and no input's. */
    private static <T> T trusting(Lookup<T> lookup) {
        try {
            return lookup.get();
        } catch (JsonFileException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> releases() {
        return releases;
    }

    Set<String> classNames() {
        return classes.keySet();
    }

    boolean hasClass(String name) {
        return classes.containsKey(name);
    }

    Set<String> typeNames() {
        Set<String> names = new TreeSet<>(natives);
        names.addAll(structs.keySet());
        names.addAll(enums.keySet());
        return names;
    }

    boolean hasType(String name) {
        return structs.containsKey(name) || enums.containsKey(name) || natives.contains(name);
    }

    private Map<String, JsonValue> keysOf(String className) {
        return trusting(() -> requireNonNull(classes.get(className)).members());
    }

    @Nullable
    String parentOf(String className) {
        JsonValue parent = keysOf(className).get("parent");
        return parent == null ? null : trusting(parent::text);
    }

    /** Null if the release has no such class. */
    @Nullable
    List<Member> properties(String className, String release) {
        JsonValue list = in(release, requireNonNull(keysOf(className).get("properties")));
        return list == null ? null : trusting(() -> members(list));
    }

    List<Rpc> rpcs(String className, String release) {
        JsonValue all = keysOf(className).get("rpcs");
        return all == null
                ? List.of()
                : trusting(() -> {
                    List<Rpc> rpcs = new ArrayList<>();
                    for (JsonValue rpc : all.items()) {
                        List<JsonValue> parts = rpc.items();
                        if (covers(parts.get(1).text(), release)) {
                            Rpc.Target target = parts.get(2).oneOf(List.of(Rpc.Target.values()), SchemaWriter::key);
                            rpcs.add(new Rpc(
                                    parts.get(0).text(), target, parts.get(3).bool(), members(parts.get(4))));
                        }
                    }
                    return rpcs;
                });
    }

    @Nullable
    ValueType type(String name, String release) {
        JsonValue enumeration = enums.get(name);
        JsonValue struct = structs.get(name);
        if (enumeration != null) {
            JsonValue bits = in(release, trusting(() -> enumeration.required("bits")));
            return bits == null
                    ? null
                    : trusting(() -> {
                        List<String> labels = new ArrayList<>();
                        for (JsonValue label :
                                enumeration.required("values").members().values()) {
                            labels.add(label.text());
                        }
                        return new ValueType.EnumType(name, bits.integer(1, Long.SIZE), labels);
                    });
        }
        JsonValue list = struct == null ? null : in(release, trusting(() -> struct.required("members")));
        return struct == null || list == null ? null : trusting(() -> struct(name, struct, list, release));
    }

    private ValueType struct(String name, JsonValue definition, JsonValue list, String release)
            throws JsonFileException {
        JsonValue delta = definition.members().get("delta");
        List<Member> members = members(list);
        if (delta == null) {
            return new ValueType.Struct(name, members);
        } else if (!delta.text().equals("fast")) {
            return new ValueType.CustomDelta(name, members.size());
        }
        String item = TypeNames.of(((ValueType.ArrayType) members.get(0).type()).element());
        return new ValueType.FastArray((ValueType.Struct) requireNonNull(type(item, release)), members.size() - 1);
    }

    private static List<Member> members(JsonValue list) throws JsonFileException {
        List<Member> members = new ArrayList<>();
        for (JsonValue member : list.items()) {
            members.add(new Member(
                    member.items().get(0).text(),
                    typeNamed(member.items().get(1).text())));
        }
        return members;
    }

    private static ValueType typeNamed(String name) {
        String element = TypeNames.argument("TArray", name);
        ValueType builtIn = element != null ? new ValueType.ArrayType(typeNamed(element)) : TypeNames.builtIn(name);
        return builtIn != null ? builtIn : new ValueType.Stock(name);
    }

    /** The entry whose range holds the release. */
    private @Nullable JsonValue in(String release, JsonValue byRange) {
        for (Map.Entry<String, JsonValue> entry : trusting(byRange::members).entrySet()) {
            if (covers(entry.getKey(), release)) {
                return entry.getValue();
            }
        }
        return null;
    }

    /** A range is one release, or the first and the last, as in {@code 4.25-5.0}. */
    private boolean covers(String range, String release) {
        int dash = range.indexOf('-');
        int place = releases.indexOf(release);
        return releases.indexOf(dash < 0 ? range : range.substring(0, dash)) <= place
                && place <= releases.indexOf(range.substring(dash + 1));
    }
}
