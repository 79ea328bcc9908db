package dev.unbunch.replay;

import static java.util.Objects.requireNonNull;

import dev.unbunch.api.Internal;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Name;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The names that a recording gives to the handles of classes, functions and structs. */
public final class FieldExports {
    public static final String NET_CACHE = "_ClassNetCache";

    private static final int MAX_GROUPS = 1 << 16;
    private static final int MAX_FIELDS = 1 << 20;

    // The flags of a field entry.
    private static final int EXPORTED = 1;
    private static final int HAS_BLOB = 2;

    /** Built-in names that occur as fields. */
    private static final Map<Integer, String> BUILT_IN = Map.of(
            58, "Name", 105, "Class", 215, "Role", 216, "RemoteRole", 241, "Team", 248, "Location", 249, "Rotation");

    /** One handle. Only the oldest recordings state its C++ type; in the others that is empty. */
    public record Field(int handle, String name, int checksum, String type) {}

    /** The handles of one path. They are sparse, as the engine exports a field when it is first used. */
    public record Group(String path, int slots, NavigableMap<Integer, Field> fields) {
        /** Null if the handle was not exported. */
        @Internal
        public @Nullable Field field(int handle) {
            return fields.get(handle);
        }

        /** The path without its package: {@code Class}, {@code Class:Function} or {@code Class_ClassNetCache}. */
        public String name() {
            return path.substring(path.lastIndexOf('.') + 1);
        }

        /** The {@code Class} of its {@link #name}. */
        public String className() {
            String name = name();
            int colon = name.indexOf(':');
            int end = colon >= 0 ? colon : name.indexOf(NET_CACHE);
            return end < 0 ? name : name.substring(0, end);
        }
    }

    private final Map<Integer, Group> byIndex = new HashMap<>();
    private final Map<String, Group> byPath = new HashMap<>();
    private final List<Group> inOrder = new ArrayList<>();
    private final Map<String, Group> byName = new HashMap<>();
    private final Map<String, Group> netCaches = new HashMap<>();
    private final Map<String, List<Group>> functions = new HashMap<>();
    private int fields;
    private long revision;
    private int written;

    /** The number of distinct group paths. */
    public int groups() {
        return byPath.size();
    }

    /** In the order of their first export. */
    public Collection<Group> all() {
        return Collections.unmodifiableList(inOrder);
    }

    /** The group at that place of {@link #all}. */
    @Internal
    public Group group(int place) {
        return inOrder.get(place);
    }

    /** A number that grows with each export. What was worked out from the exports holds while it stays the same. */
    public long revision() {
        return revision;
    }

    /** The group of a class or a struct. */
    public @Nullable Group properties(String className) {
        return byName.get(className);
    }

    /** The class's RPCs and custom-delta properties. */
    public @Nullable Group netCache(String className) {
        return netCaches.get(className);
    }

    /** The parameters of each function of this name. The class that declares it need not be the one called. */
    public List<Group> functions(String name) {
        return functions.getOrDefault(name, List.of());
    }

    /** Adds a whole group to be written, unless its path has one. */
    public void add(Group group) {
        if (!byPath.containsKey(group.path)) {
            define(byPath.size() + 1, group);
        }
    }

    /** Reads the exports of a frame. */
    void readUpdates(BitReader in, int networkVersion) {
        for (int left = in.checkCount("field exports", in.packed("field exports"), 24); left > 0; left--) {
            int index = in.packed("group index");
            if (in.packed("defines group") != 0) {
                define(index, new Group(in.string("group path"), in.packed("slot count"), new TreeMap<>()));
            }
            readField(in, byIndex.get(index), networkVersion);
        }
    }

    /** Writes the groups that were added since the last frame. */
    void writeUpdates(BitWriter out, int networkVersion) {
        BitWriter records = new BitWriter(0);
        int count = 0;
        while (written < byIndex.size()) {
            Group group = requireNonNull(byIndex.get(++written));
            writeField(records.packed(written).packed(1).string(group.path).packed(group.slots), null, networkVersion);
            for (Field field : group.fields.values()) {
                writeField(records.packed(written).packed(0), field, networkVersion);
            }
            count += 1 + group.fields.size();
        }
        out.packed(count).bits(records.toBits());
    }

    /** Reads the groups of a checkpoint, which lists every slot. */
    void readAll(BitReader in, int networkVersion) {
        for (int left = in.checkCount("field groups", in.int32("field groups"), 48); left > 0; left--) {
            String path = in.string("group path");
            int index = in.packed("group index");
            int slots = in.checkCount("slot count", in.packed("slot count"), 8);
            define(index, new Group(path, slots, new TreeMap<>()));
            for (int slot = 0; slot < slots; slot++) {
                readField(in, byIndex.get(index), networkVersion);
            }
        }
    }

    void writeAll(BitWriter out, int networkVersion) {
        out.int32(byIndex.size());
        byIndex.forEach((index, group) -> {
            out.string(group.path).packed(index).packed(group.slots);
            for (int slot = 0; slot < group.slots; slot++) {
                writeField(out, group.fields.get(slot), networkVersion);
            }
        });
    }

    private void define(int index, Group group) {
        if (byIndex.size() >= MAX_GROUPS || byPath.size() >= MAX_GROUPS) {
            return;
        }
        Group known = byPath.putIfAbsent(group.path, group);
        Group kept = known == null ? group : known;
        revision++;
        if (known == null) {
            inOrder.add(group);
        }
        byIndex.put(index, kept);
        String name = group.name();
        byName.put(name, kept);
        if (name.endsWith(NET_CACHE)) {
            netCaches.put(name.substring(0, name.length() - NET_CACHE.length()), kept);
        }
        if (known == null && group.path.contains(":")) {
            functions
                    .computeIfAbsent(group.path.substring(group.path.lastIndexOf(':') + 1), unused -> new ArrayList<>())
                    .add(group);
        }
    }

    private void readField(BitReader in, @Nullable Group group, int networkVersion) {
        int flags = in.uint("field flags", 8);
        if ((flags & EXPORTED) == 0) {
            return;
        }
        int handle = in.packed("handle");
        int checksum = in.int32("field checksum");
        String name;
        if (networkVersion < 10) {
            name = in.string("field name");
        } else if (in.uint("hardcoded", 8) != 0) {
            int index = in.packed("name index");
            name = BUILT_IN.getOrDefault(index, new Name.Hardcoded(index).toString());
        } else {
            name = new Name.Spelled(in.string("field name"), in.int32("name number")).toString();
        }
        String type = networkVersion < 9 ? in.string("field type") : "";
        if ((flags & HAS_BLOB) != 0) {
            in.bits("blob", in.checkCount("blob size", in.packed("blob size"), 8) * 8L);
        }
        if (group != null
                && fields < MAX_FIELDS
                && group.fields.putIfAbsent(handle, new Field(handle, name, checksum, type)) == null) {
            fields++;
            revision++;
        }
    }

    private static void writeField(BitWriter out, @Nullable Field field, int networkVersion) {
        out.uint(field == null ? 0 : EXPORTED, 8);
        if (field == null) {
            return;
        }
        out.packed(field.handle).int32(field.checksum);
        if (networkVersion >= 10) {
            out.uint(0, 8).string(field.name).int32(0);
        } else {
            out.string(field.name);
        }
        if (networkVersion < 9) {
            out.string(field.type);
        }
    }
}
