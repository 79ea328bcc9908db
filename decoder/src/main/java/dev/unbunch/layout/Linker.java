package dev.unbunch.layout;

import dev.unbunch.codec.Encoding;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.Rpc;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns declared classes into layouts for one release. A class is looked up by its name in the schema, and then among
 * the engine's own. Several threads may share a linker.
 */
public final class Linker {
    static final int MAX_ANCESTORS = 64;

    private final Schema schema;
    private final Profile profile;
    private final Release release;
    private final Map<String, ClassLayout> layouts = new HashMap<>();

    public Linker(Schema schema, Profile profile) {
        this(schema, profile, profile.release());
    }

    public Linker(Schema schema, Profile profile, Release release) {
        this.schema = schema;
        this.profile = profile;
        this.release = release;
    }

    private @Nullable ClassSchema find(String name) {
        ClassSchema declared = schema.classes().get(name);
        return declared != null ? declared : StockClasses.of(release).find(name);
    }

    /** Null if neither the schema nor the engine has the class. */
    public synchronized @Nullable ClassLayout link(String className) {
        ClassSchema type = find(className);
        return type == null ? null : layouts.computeIfAbsent(className, unused -> link(type));
    }

    /** The nearest of the engine's classes that a class is, or descends from. Null if there is none. */
    public @Nullable String stockAncestor(String className) {
        ClassSchema level = find(className);
        for (int depth = 0; level != null && depth < MAX_ANCESTORS; depth++) {
            if (StockClasses.of(release).find(level.name()) != null) {
                return level.name();
            }
            level = parentOf(level);
        }
        return null;
    }

    /** The game's own classes that give a class members: itself and its ancestors, as far as they declare any. */
    public List<String> declaringClasses(String className) {
        List<String> names = new ArrayList<>();
        ClassSchema level = find(className);
        for (int depth = 0; level != null && depth < MAX_ANCESTORS; depth++) {
            if (StockClasses.of(release).find(level.name()) == null
                    && !(level.properties().isEmpty() && level.rpcs().isEmpty())) {
                names.add(level.name());
            }
            level = parentOf(level);
        }
        return names;
    }

    /** A class's RPCs as Iris numbers them: the base class's first, each class's by name. It ends where some may be unlisted. */
    public List<Rpc> functions(String className) {
        Deque<ClassSchema> baseFirst = new ArrayDeque<>();
        for (ClassSchema level = find(className);
                level != null && baseFirst.size() < MAX_ANCESTORS;
                level = parentOf(level)) {
            baseFirst.push(level);
        }
        return baseFirst.stream()
                .takeWhile(level -> !level.partial() && !level.uncertain() && level.fieldCount() == 0)
                .flatMap(level -> level.rpcs().stream()
                        .sorted(Comparator.comparing(rpc -> rpc.name().toLowerCase(Locale.ROOT))))
                .toList();
    }

    private @Nullable ClassSchema parentOf(ClassSchema type) {
        ClassSchema parent = type.parent();
        return parent == null ? null : Objects.requireNonNullElse(find(parent.name()), parent);
    }

    /** The codec of a class that the schema itself declares; null for any other. */
    public @Nullable BlockCodec codec(@Nullable String className) {
        ClassLayout layout = className != null && schema.classes().containsKey(className) ? link(className) : null;
        return layout == null ? null : codec(layout);
    }

    /** In the stated movement precision, or else the default. */
    public BlockCodec codec(ClassLayout layout) {
        return new BlockCodec(
                layout,
                Encoding.of(profile, release)
                        .moving(Objects.requireNonNullElse(layout.movement(), Movement.Precision.DEFAULT)));
    }

    public ClassLayout link(ClassSchema type) {
        Deque<ClassSchema> baseFirst = new ArrayDeque<>();
        ClassSchema level = type;
        while (level != null && baseFirst.size() < MAX_ANCESTORS) {
            baseFirst.push(level);
            level = parentOf(level);
        }
        Numbering numbering = new Numbering(profile, release);
        if (level == null) {
            baseFirst.forEach(numbering::add);
        } else {
            numbering.refuse(type.name() + " is its own ancestor");
        }
        return numbering.finish(type.name());
    }
}
