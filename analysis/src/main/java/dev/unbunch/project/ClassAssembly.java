package dev.unbunch.project;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.Rotator;
import dev.unbunch.project.asset.MovementPrecision;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.SchemaReader;
import dev.unbunch.schema.StockClasses;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Joins the drafts of a project's classes to their parents, and keeps those that can be on the wire. */
final class ClassAssembly {
    private static final String COMPONENT = "ActorComponent";

    /** Classes of the engine that games often derive from, and that replicate just what their stock ancestor does. */
    private static final Map<String, String> PLAIN = Map.ofEntries(
            Map.entry("AIController", "Controller"),
            Map.entry("BoxComponent", "PrimitiveComponent"),
            Map.entry("CapsuleComponent", "PrimitiveComponent"),
            Map.entry("SphereComponent", "PrimitiveComponent"),
            Map.entry("SkeletalMeshComponent", "MeshComponent"),
            Map.entry("GameFrameworkComponent", COMPONENT),
            Map.entry("ControllerComponent", COMPONENT),
            Map.entry("GameStateComponent", COMPONENT),
            Map.entry("PawnComponent", COMPONENT),
            Map.entry("PlayerStateComponent", COMPONENT));

    /**
     * A class with what it inherits.
     *
     * @param values how many its properties and the inherited ones have at all depths
     * @param unknownAncestor the parent that neither the project nor the stock classes have
     */
    private record Linked(
            ClassSchema type,
            int depth,
            long values,
            boolean hasMembers,
            @Nullable String unknownAncestor) {}

    private final Map<String, ClassDraft> drafts;
    private final Schema overlay;
    private final TypeBuilder builder;
    private final ImportReport report;
    private final Map<String, Linked> linked = new HashMap<>();
    private final Set<String> underway = new HashSet<>();

    ClassAssembly(Map<String, ClassDraft> drafts, Schema overlay, TypeBuilder builder, ImportReport report) {
        this.drafts = drafts;
        this.overlay = overlay;
        this.builder = builder;
        this.report = report;
    }

    /** The classes by name, with their ancestors other than the stock ones. */
    Map<String, ClassSchema> assemble() {
        Map<String, ClassSchema> kept = new TreeMap<>(overlay.classes());
        for (ClassDraft draft : drafts.values()) {
            Linked own = requireNonNull(link(draft.name()));
            if (own.unknownAncestor != null && draft.hasMembers()) {
                report.gap(ImportReport.Kind.UNKNOWN_PARENT, own.unknownAncestor, draft.place());
            }
            // Widgets, animations and settings are most of a project's classes, and never replicate.
            if (own.hasMembers
                    || (own.unknownAncestor == null && own.type.parent() != null && isOnStock(own.type))
                    || draft.subobjects().values().stream().anyMatch(this::hasMembers)) {
                for (ClassSchema level = own.type; level != null; level = level.parent()) {
                    if (drafts.containsKey(level.name()) || PLAIN.containsKey(level.name())) {
                        kept.putIfAbsent(level.name(), level);
                    }
                }
            }
        }
        return kept;
    }

    private static boolean isOnStock(ClassSchema type) {
        return StockClasses.newest().find(type.name()) != null || (type.parent() != null && isOnStock(type.parent()));
    }

    private boolean hasMembers(String className) {
        Linked type = link(className);
        return type != null && type.hasMembers;
    }

    /** Null if the class is not known, or is its own ancestor. */
    private @Nullable Linked link(String name) {
        Linked known = linked.get(name);
        ClassDraft draft = drafts.get(name);
        ClassSchema given = overlay.classes().get(name);
        if (known != null) {
            return known;
        } else if (given != null) {
            return new Linked(given, 1, builder.valuesOf(given.properties()), true, null);
        } else if (draft == null) {
            ClassSchema stock = StockClasses.newest().find(PLAIN.getOrDefault(name, name));
            return stock == null
                    ? null
                    : new Linked(
                            PLAIN.containsKey(name) ? stock.extend(name, List.of(), List.of()) : stock,
                            1,
                            0,
                            false,
                            null);
        } else if (underway.size() >= SchemaReader.MAX_ANCESTORS || !underway.add(name)) {
            return null;
        }
        Linked made = link(draft);
        underway.remove(name);
        linked.put(name, made);
        return made;
    }

    private Linked link(ClassDraft draft) {
        Linked parent = draft.parent() == null ? null : link(draft.parent());
        parent = parent != null && parent.depth >= SchemaReader.MAX_ANCESTORS ? null : parent;
        boolean orphan = parent == null && draft.parent() != null;
        if (orphan && !draft.name().equals(rootOf(draft))) {
            parent = rootOf(draft) == null ? null : link(requireNonNull(rootOf(draft)));
        }
        long values = builder.valuesOf(draft.properties()) + (parent == null ? 0 : parent.values);
        boolean fits = values <= Schema.MAX_HANDLE;
        if (!fits) {
            report.gap(
                    ImportReport.Kind.DECLARATION,
                    draft.name() + " has more than " + Schema.MAX_HANDLE + " values",
                    draft.place());
        }
        ClassSchema base = parent == null ? null : parent.type;
        ClassSchema type = new ClassSchema(
                draft.name(),
                base,
                fits ? draft.properties() : List.of(),
                draft.rpcs(),
                movementOf(draft.movement(), base, orphan || (parent != null && parent.unknownAncestor != null)),
                !fits,
                0,
                addedTo(base, draft.subobjects()),
                orphan || draft.uncertain());
        return new Linked(
                type,
                parent == null ? 1 : parent.depth + 1,
                values,
                draft.hasMembers() || (parent != null && parent.hasMembers),
                orphan ? draft.parent() : parent == null ? null : parent.unknownAncestor);
    }

    /** The least that a class with an unknown parent inherits. */
    private static @Nullable String rootOf(ClassDraft draft) {
        String parent = requireNonNull(draft.parent());
        return parent.endsWith("Component")
                ? COMPONENT
                : draft.isActor() || parent.endsWith("Actor") ? StockClasses.ACTOR : null;
    }

    /** A Blueprint lists the subobjects of its C++ ancestors again. */
    private static Map<String, String> addedTo(@Nullable ClassSchema parent, Map<String, String> subobjects) {
        Map<String, String> added = new TreeMap<>(subobjects);
        added.entrySet().removeIf(subobject -> subobject.getValue().equals(subobjectOf(parent, subobject.getKey())));
        return added;
    }

    static @Nullable String subobjectOf(@Nullable ClassSchema type, String name) {
        return type == null
                ? null
                : type.subobjects().containsKey(name) ? type.subobjects().get(name) : subobjectOf(type.parent(), name);
    }

    /** Null if the project sets nothing. Code may then still do so as the game runs, and the precision is inferred. */
    private static Movement.@Nullable Precision movementOf(
            MovementPrecision own, @Nullable ClassSchema parent, boolean unknownAncestor) {
        if (own.equals(MovementPrecision.INHERITED) || unknownAncestor) {
            return null;
        }
        Movement.Precision inherited = parent == null ? null : parent.inheritedMovement();
        Movement.Precision base = inherited != null
                ? inherited
                : isPawn(parent) ? Movement.Precision.CHARACTER : Movement.Precision.DEFAULT;
        return new Movement.Precision(
                own.location() == null ? base.locationScale() : scaleOf(own.location()),
                own.velocity() == null ? base.velocityScale() : scaleOf(own.velocity()),
                own.rotation() == null
                        ? base.rotationWidth()
                        : own.rotation() == MovementPrecision.RotatorLevel.BYTE_COMPONENTS
                                ? Rotator.BYTE
                                : Rotator.SHORT);
    }

    private static boolean isPawn(@Nullable ClassSchema type) {
        return type != null && (type.name().equals("Pawn") || isPawn(type.parent()));
    }

    private static int scaleOf(MovementPrecision.VectorLevel level) {
        return switch (level) {
            case ROUND_WHOLE_NUMBER -> 1;
            case ROUND_ONE_DECIMAL -> 10;
            case ROUND_TWO_DECIMALS -> 100;
        };
    }
}
