package dev.unbunch.recorded;

import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.ValueType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the engine's class that a recorded class descends from, by the names and the handles of its exports. */
final class RecordedAncestry {
    /** A stock class's own members under their handles in a recording, which start at {@code first}. */
    private record Level(String name, @Nullable Level parent, int first, List<String> members, List<String> telling) {
        int end() {
            return first + members.size();
        }

        int depth() {
            return parent == null ? 0 : parent.depth() + 1;
        }

        /** Null if the handle is beyond those of the class. */
        @Nullable
        Level holding(int handle) {
            return handle >= end() ? null : handle >= first || parent == null ? this : parent.holding(handle);
        }

        @SuppressWarnings("ReferenceEquality") // A release has one level for each class.
        boolean isA(Level ancestor) {
            return this == ancestor || (parent != null && parent.isA(ancestor));
        }
    }

    /** What a group showed when it had that many fields. */
    private record Finding(@Nullable Level level, boolean isActor, boolean mayBeActor, int fieldsThen) {}

    /** No game's class has a member of such a name at such a handle, so one of these is enough. Of others it takes two. */
    private static final Set<String> TELLING = Set.of(
            "remoterole",
            "breplicatemovement",
            "bcanbedamaged",
            "btearoff",
            "remoteviewpitch",
            "remoteviewpitch16",
            "replicatedmovementmode",
            "replaylasttransformupdatetimestamp",
            "targetviewrotation",
            "playernameprivate",
            "replicatedworldtimeseconds",
            "worldgravityz",
            "breplicates",
            "attachchildren",
            "bshouldbeattached",
            "simulatedtasks",
            "spawnedattributes",
            "avataractor");

    private static final Map<StockClasses, Map<String, Level>> BY_RELEASE = new ConcurrentHashMap<>();

    /** Parents first. */
    private final Map<String, Level> levels;

    /** No stock class has a handle from this one on. */
    private final int stockHandles;

    private final IdentityHashMap<FieldExports.Group, Finding> findings = new IdentityHashMap<>();

    RecordedAncestry(StockClasses stock) {
        levels = BY_RELEASE.computeIfAbsent(stock, RecordedAncestry::levelsOf);
        stockHandles = levels.values().stream().mapToInt(Level::end).max().orElse(0);
    }

    private static Map<String, Level> levelsOf(StockClasses stock) {
        Map<String, Level> levels = new LinkedHashMap<>();
        stock.all().classes().values().forEach(type -> level(stock, type, levels));
        return levels;
    }

    private static Level level(StockClasses stock, ClassSchema type, Map<String, Level> levels) {
        Level level = levels.get(type.name());
        if (level == null) {
            Level parent = type.parent() == null ? null : level(stock, type.parent(), levels);
            List<String> members = new ArrayList<>();
            type.properties().forEach(member -> flatten(stock, member.name(), member.type(), members));
            List<String> telling = new ArrayList<>(members);
            telling.retainAll(TELLING);
            level = new Level(type.name(), parent, parent == null ? 0 : parent.end(), members, telling);
            levels.put(type.name(), level);
        }
        return level;
    }

    /** An array takes a handle, then those of its element, and one for its end. Fast arrays are not counted. */
    private static void flatten(StockClasses stock, String name, ValueType declared, List<String> members) {
        ValueType type = declared instanceof ValueType.Stock named ? stock.define(named.name()) : declared;
        if (type instanceof ValueType.Struct struct) {
            struct.members().forEach(member -> flatten(stock, member.name(), member.type(), members));
        } else if (!(type instanceof ValueType.FastArray)) {
            members.add(key(name));
            if (type instanceof ValueType.ArrayType array) {
                flatten(stock, name, array.element(), members);
                members.add("");
            }
        }
    }

    /** The engine's names keep the case in which a game first spelled them. */
    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** The nearest stock class that the exports so far show; null if they show none. */
    @Nullable
    String of(FieldExports.Group group) {
        Level level = finding(group).level;
        return level == null ? null : level.name;
    }

    boolean isActor(FieldExports.Group group) {
        return finding(group).isActor;
    }

    /** False if the group's first field cannot be an actor's. */
    boolean mayBeActor(FieldExports.Group group) {
        return finding(group).mayBeActor;
    }

    private Finding finding(FieldExports.Group group) {
        Finding finding = findings.get(group);
        if (finding == null || finding.fieldsThen < group.fields().size()) {
            Level level = find(group);
            boolean isActor = level != null && isA(level.name, StockClasses.ACTOR);
            boolean mayBeActor = isActor
                    || group.fields().size() == 0
                    || !contradicts(group.fields().firstEntry().getValue(), StockClasses.ACTOR);
            finding = new Finding(level, isActor, mayBeActor, group.fields().size());
            findings.put(group, finding);
        }
        return finding;
    }

    private @Nullable Level find(FieldExports.Group group) {
        // A game cannot give a class of its own the name of one of the engine's.
        Level nearest = group.path().startsWith("/Script/") ? levels.get(group.name()) : null;
        if (nearest != null) {
            return nearest;
        }
        @Nullable String[] names = new String[stockHandles];
        for (int handle = 0; handle < names.length; handle++) {
            FieldExports.Field field = group.field(handle);
            names[handle] = field == null ? null : key(field.name());
        }
        for (Level level : levels.values()) {
            if ((nearest == null || level.depth() > nearest.depth()) && shows(names, level)) {
                nearest = level;
            }
        }
        return nearest;
    }

    /** {@code names} are those of a group's fields, by handle. */
    private static boolean shows(@Nullable String[] names, Level level) {
        for (int handle = level.first; handle < level.end(); handle++) {
            String name = names[handle];
            // Builds between two releases, and edited engines, order a class's members differently.
            if (name != null && level.telling.contains(name)) {
                return true;
            }
        }
        int inPlace = inPlace(names, level);
        if (inPlace == 0 || (inPlace == 1 && !followsParent(names, level)) || level.name.equals(StockClasses.ACTOR)) {
            return false;
        }
        for (int handle = 0; handle < level.end(); handle++) {
            String name = names[handle];
            if (name != null && isForeign(level, handle, name)) {
                return false;
            }
        }
        return true;
    }

    private static int inPlace(@Nullable String[] names, Level level) {
        int count = 0;
        for (int handle = level.first; handle < level.end(); handle++) {
            String name = names[handle];
            count += name != null && name.equals(level.members.get(handle - level.first)) ? 1 : 0;
        }
        return count;
    }

    /** Whether the parent has a member in its place too, as a player controller has its controller's. */
    private static boolean followsParent(@Nullable String[] names, Level level) {
        Level parent = level.parent;
        return parent != null && parent.parent != null && inPlace(names, parent) > 0;
    }

    private static boolean isForeign(Level level, FieldExports.Field field) {
        return isForeign(level, field.handle(), key(field.name()));
    }

    private static boolean isForeign(Level level, int handle, String name) {
        Level holder = level.holding(handle);
        return holder != null && !holder.members.contains(name);
    }

    /** Whether the field stands among the handles of a stock class, and is no member of it. */
    boolean contradicts(FieldExports.Field field, String stockClass) {
        Level level = levels.get(stockClass);
        return level != null && isForeign(level, field);
    }

    /** Whether the field is a member of a stock class, and stands among its handles. */
    boolean declares(String stockClass, FieldExports.Field field) {
        Level level = levels.get(stockClass);
        return level != null && field.handle() < level.end() && !isForeign(level, field);
    }

    /** Whether a stock class is the other, or descends from it. */
    boolean isA(@Nullable String stockClass, String ancestor) {
        Level level = stockClass == null ? null : levels.get(stockClass);
        while (level != null && !level.name.equals(ancestor)) {
            level = level.parent;
        }
        return level != null;
    }

    /** The nearest stock class that all the groups show. */
    @Nullable
    String common(List<FieldExports.Group> groups) {
        Level level = groups.isEmpty() ? null : finding(groups.get(0)).level;
        for (int i = 1; i < groups.size() && level != null; i++) {
            Level shown = finding(groups.get(i)).level;
            while (level != null && (shown == null || !shown.isA(level))) {
                level = level.parent;
            }
        }
        // Info adds nothing to Actor, so no export shows it.
        return level == null ? null : level.name.equals("Info") ? StockClasses.ACTOR : level.name;
    }
}
