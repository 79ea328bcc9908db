package dev.unbunch.replay;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Name;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that a recording gives to the handles of classes, functions and structs. */
public final class FieldExports {
    private static final String NET_CACHE = "_ClassNetCache";
    private static final int MAX_GROUPS = 1 << 16;
    private static final int MAX_FIELDS = 1 << 20;

    /** Built-in names that occur as fields. */
    private static final Map<Integer, String> BUILT_IN = Map.of(
            58, "Name", 105, "Class", 215, "Role", 216, "RemoteRole", 241, "Team", 248, "Location", 249, "Rotation");

    /** A group's handles. It is sparse, as a field is exported when it is first used. */
    public record Group(int slots, Map<Integer, String> names) {}

    private final Map<Integer, Group> byIndex = new HashMap<>();
    private final Map<String, Group> byPath = new HashMap<>();
    private final Map<String, Group> byName = new HashMap<>();
    private final Set<String> functions = new HashSet<>();
    private int fields;

    /** The number of distinct group paths. */
    public int groups() {
        return byPath.size();
    }

    public @Nullable Group properties(String className) {
        return byName.get(className);
    }

    /** The class's RPCs and custom-delta properties. */
    public @Nullable Group netCache(String className) {
        return byName.get(className + NET_CACHE);
    }

    /** Whether some class has a function of this name whose parameters were exported. */
    public boolean isFunction(String name) {
        return functions.contains(name);
    }

    /** Reads the exports of a frame. */
    void readUpdates(BitReader in, int networkVersion) {
        for (int left = in.checkCount("field exports", in.packed("field exports"), 24); left > 0; left--) {
            int index = in.packed("group index");
            if (in.packed("defines group") != 0) {
                define(index, in.string("group path"), in.packed("slot count"));
            }
            readField(in, byIndex.get(index), networkVersion);
        }
    }

    /** Reads the groups of a checkpoint, which lists every slot. */
    void readAll(BitReader in, int networkVersion) {
        for (int left = in.checkCount("field groups", in.int32("field groups"), 48); left > 0; left--) {
            String path = in.string("group path");
            int index = in.packed("group index");
            int slots = in.checkCount("slot count", in.packed("slot count"), 8);
            define(index, path, slots);
            for (int slot = 0; slot < slots; slot++) {
                readField(in, byIndex.get(index), networkVersion);
            }
        }
    }

    private void define(int index, String path, int slots) {
        if (byIndex.size() < MAX_GROUPS && byPath.size() < MAX_GROUPS) {
            Group group = byPath.computeIfAbsent(path, unused -> new Group(slots, new HashMap<>()));
            byIndex.put(index, group);
            byName.put(path.substring(path.lastIndexOf('.') + 1), group);
            if (path.contains(":")) {
                functions.add(path.substring(path.lastIndexOf(':') + 1));
            }
        }
    }

    private void readField(BitReader in, @Nullable Group group, int networkVersion) {
        if (in.uint("field present", 8) == 0) {
            return;
        }
        int handle = in.packed("handle");
        in.int32("field checksum");
        String name;
        if (networkVersion < 10) {
            name = in.string("field name");
            if (networkVersion < 9) {
                in.string("field type");
            }
        } else if (in.uint("hardcoded", 8) != 0) {
            int index = in.packed("name index");
            name = BUILT_IN.getOrDefault(index, new Name.Hardcoded(index).toString());
        } else {
            name = new Name.Spelled(in.string("field name"), in.int32("name number")).toString();
        }
        if (group != null && fields < MAX_FIELDS && group.names.put(handle, name) == null) {
            fields++;
        }
    }
}
