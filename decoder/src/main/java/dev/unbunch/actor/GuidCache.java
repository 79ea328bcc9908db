package dev.unbunch.actor;

import dev.unbunch.api.Internal;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The exported objects of one connection, by NetGUID. An open-addressed table, because a server has many of them. */
public final class GuidCache {
    /** Exports are no longer remembered once they weigh this many bytes. */
    private static final int MAX_WEIGHT = 64 << 20;

    private static final int SLOT_BYTES = 8;
    private static final int OBJECT_BYTES = 96;

    private final UnaryOperator<NetObject> canonical;
    private @Nullable NetObject[] slots = new NetObject[16];
    private int size;
    private long weight;

    public GuidCache() {
        this(UnaryOperator.identity());
    }

    /** With a function that returns a shared instance: the clients of one server are all sent the same objects. */
    public GuidCache(UnaryOperator<NetObject> canonical) {
        this.canonical = canonical;
    }

    /** Remembers an export and its outers, and reports those that are new, outermost first. */
    public void register(ObjectRef export, Consumer<NetObject> added) {
        ObjectRef outer = export.outer();
        String name = export.name();
        if (outer == null || name == null) {
            return;
        }
        register(outer, added);
        if (export.guid() == ObjectRef.UNASSIGNED || get(export.guid()) != null || weight > MAX_WEIGHT) {
            return;
        }
        long checksum = export.hasChecksum() ? Integer.toUnsignedLong(export.checksum()) : NetObject.NO_CHECKSUM;
        boolean noLoad = (export.flags() & ObjectRef.NO_LOAD) != 0;
        added.accept(put(new NetObject(export.guid(), outer.guid(), name, checksum, noLoad)));
    }

    /** Remembers an object that was exported elsewhere. */
    public void restore(NetObject object) {
        if (get(object.guid()) == null && weight <= MAX_WEIGHT) {
            put(object);
        }
    }

    /** How many objects it has. None is ever changed or forgotten. */
    @Internal
    public int size() {
        return size;
    }

    /** Roughly the bytes that it holds alone. */
    public long weight() {
        return weight;
    }

    @SuppressWarnings("ReferenceEquality") // Another instance is one that some other cache has paid for.
    private NetObject put(NetObject object) {
        if (++size > slots.length * 3 / 4) {
            grow();
        }
        NetObject shared = canonical.apply(object);
        slots[slotOf(object.guid())] = shared;
        weight += SLOT_BYTES + (shared == object ? OBJECT_BYTES + object.name().length() : 0);
        return shared;
    }

    /** Every object, by ascending GUID. */
    public List<NetObject> all() {
        return Stream.of(slots)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparingLong(NetObject::guid))
                .toList();
    }

    public @Nullable NetObject get(long guid) {
        return slots[slotOf(guid)];
    }

    /**
     * The names of an object and its outers, joined by dots, or null if it was never exported. A spawned outer has no
     * name, so the path of its subobject starts with the subobject.
     */
    public @Nullable String path(long guid) {
        NetObject object = get(guid);
        if (object == null) {
            return null;
        }
        return appendPath(new StringBuilder(128), object, ObjectRef.MAX_DEPTH).toString();
    }

    /** The depth is bounded because a hostile sender can make outers form a cycle. */
    private StringBuilder appendPath(StringBuilder path, NetObject object, int outers) {
        NetObject outer = outers == 0 ? null : get(object.outerGuid());
        return (outer == null ? path : appendPath(path, outer, outers - 1).append('.')).append(object.name());
    }

    /** The GUID of the object with that outer and name, or 0. It looks at every object. */
    public long find(long outerGuid, String name) {
        for (NetObject object : slots) {
            if (object != null
                    && object.outerGuid() == outerGuid
                    && object.name().equals(name)) {
                return object.guid();
            }
        }
        return 0;
    }

    /** The export of an object together with its outers; a bare GUID if it has no name. */
    public ObjectRef export(long guid) {
        return export(guid, 1);
    }

    private ObjectRef export(long guid, int depth) {
        NetObject object = depth < ObjectRef.MAX_DEPTH ? get(guid) : null;
        return object == null ? ObjectRef.of(guid) : object.toExport(export(object.outerGuid(), depth + 1));
    }

    private int slotOf(long guid) {
        int mask = slots.length - 1;
        int slot = (int) ((guid * 0x9E3779B97F4A7C15L) >>> 40) & mask;
        for (NetObject held = slots[slot]; held != null && held.guid() != guid; held = slots[slot]) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        @Nullable NetObject[] old = slots;
        slots = new NetObject[old.length * 2];
        for (NetObject object : old) {
            if (object != null) {
                slots[slotOf(object.guid())] = object;
            }
        }
    }
}
