package dev.unbunch.schema;

import static java.util.Objects.requireNonNull;

import dev.unbunch.profile.Release;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The engine's own replicated classes, structs and enums in one release. They are read from a resource when asked for. */
public final class StockClasses {
    public static final String ACTOR = "Actor";

    /** A Blueprint's Float that was last saved by Unreal Engine 4. Unreal Engine 5 makes a double of it on loading. */
    public static final String BLUEPRINT_FLOAT = "BlueprintFloat";

    /** The entries of {@code ENetRole}. */
    public static final List<String> ROLES = List.of("None", "SimulatedProxy", "AutonomousProxy", "Authority");

    private static final Map<String, StockClasses> BY_RELEASE = new ConcurrentHashMap<>();

    private final StockTables tables;
    private final String release;
    private final Map<String, Optional<ValueType>> types = new ConcurrentHashMap<>();
    private final Map<String, Optional<ClassSchema>> classes = new ConcurrentHashMap<>();

    private StockClasses(StockTables tables, String release) {
        this.tables = tables;
        this.release = release;
    }

    /** Whether the tables describe that release. */
    public static boolean cover(Release release) {
        return StockTables.get().releases().contains(release.name());
    }

    /** The tables of a release, or the newest ones if it is later than all. */
    public static StockClasses of(Release release) {
        StockClasses known = BY_RELEASE.get(release.name());
        return known != null ? known : BY_RELEASE.computeIfAbsent(release.name(), unused -> create(release));
    }

    private static StockClasses create(Release release) {
        StockTables tables = StockTables.get();
        List<String> covered = tables.releases();
        return new StockClasses(tables, cover(release) ? release.name() : covered.get(covered.size() - 1));
    }

    public static StockClasses newest() {
        return of(Release.ALL.get(Release.ALL.size() - 1));
    }

    /** The names of the structs and enums of all releases, those with a serializer of their own included. */
    public static Set<String> typeNames() {
        return StockTables.get().typeNames();
    }

    /** Whether any release has a struct or an enum of that name. */
    public static boolean hasType(String name) {
        return name.equals(BLUEPRINT_FLOAT) || StockTables.get().hasType(name);
    }

    /** Null if this release has no such class. */
    public @Nullable ClassSchema find(String name) {
        // Every shard asks for each class of each connection, so what is known already takes no lock.
        Optional<ClassSchema> known = classes.get(name);
        return known != null ? known.orElse(null) : tables.hasClass(name) ? declare(name) : null;
    }

    private synchronized @Nullable ClassSchema declare(String name) {
        Optional<ClassSchema> known = classes.get(name);
        if (known == null) {
            String parent = tables.parentOf(name);
            List<Member> properties = tables.properties(name, release);
            known = Optional.ofNullable(
                    properties == null
                            ? null
                            : new ClassSchema(
                                    name,
                                    parent == null ? null : find(parent),
                                    properties,
                                    tables.rpcs(name, release)));
            classes.put(name, known);
        }
        return known.orElse(null);
    }

    public ClassSchema actor() {
        return requireNonNull(find(ACTOR));
    }

    /** Every class of this release, parents first. */
    public Schema all() {
        return Schema.of(tables.classNames().stream()
                .map(this::find)
                .filter(Objects::nonNull)
                .toList());
    }

    /** What a {@link ValueType.Stock} is in this release. Null if it is not flattened there, or does not exist. */
    public @Nullable ValueType define(String name) {
        if (name.equals(BLUEPRINT_FLOAT)) {
            return new ValueType.Real(!release.startsWith("4."));
        }
        return tables.hasType(name)
                ? types.computeIfAbsent(name, unused -> Optional.ofNullable(tables.type(name, release)))
                        .orElse(null)
                : null;
    }
}
