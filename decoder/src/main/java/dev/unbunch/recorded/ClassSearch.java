package dev.unbunch.recorded;

import dev.unbunch.replay.FieldExports;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the class of what a recording sends without one: a placed actor, a stably named subobject, or the item of a
 * fast array. The engine exports every field before its first value, under the path of the object's class. So that class
 * is among the exported ones, and it has every handle that the object has sent, with a type that suits the value's size.
 */
final class ClassSearch {
    /** Each new object is tried against every class. With more classes than this, no object gets one. */
    private static final int MAX_CLASSES = 4096;

    /** Beyond this many, all are forgotten, and their next blocks start the search anew. */
    private static final int MAX_OBJECTS = 1 << 15;

    private final FieldExports exports;
    private final FieldTypes types;
    private final RecordedAncestry ancestry;
    private final List<FieldExports.Group> classes = new ArrayList<>();
    private final List<FieldExports.Group> netCaches = new ArrayList<>();

    /** The places in {@code classes} that are left for each object, by its NetGUID, and for each fast array, by its export. */
    private final Map<Object, BitSet> left = new HashMap<>();

    private int groupsSeen;

    ClassSearch(FieldExports exports, FieldTypes types, RecordedAncestry ancestry) {
        this.exports = exports;
        this.types = types;
        this.ancestry = ancestry;
    }

    /** False if there are too many to search. */
    private boolean noteGroups() {
        while (groupsSeen < exports.groups() && classes.size() + netCaches.size() <= MAX_CLASSES) {
            FieldExports.Group group = exports.group(groupsSeen++);
            if (group.path().endsWith(FieldExports.NET_CACHE)) {
                netCaches.add(group);
            } else if (!group.path().contains(":") && !group.path().equals(RecordedTags.GROUP)) {
                classes.add(group);
            }
        }
        return classes.size() + netCaches.size() <= MAX_CLASSES;
    }

    /**
     * The classes that fit these values and all earlier ones of the same {@code subject}. Null if it has sent none, so
     * that its class need not have been exported.
     */
    @Nullable
    List<FieldExports.Group> narrow(Object subject, boolean isActor, List<NamedForm.Entry> values) {
        BitSet places = left.get(subject);
        if (!noteGroups()) {
            return List.of();
        } else if (places == null && values.isEmpty()) {
            return null;
        }
        boolean first = places == null;
        if (places == null) {
            places = new BitSet();
            places.set(0, classes.size());
            if (left.size() >= MAX_OBJECTS) {
                left.clear();
            }
            left.put(subject, places);
        }
        // The last handle is the highest, and rules out most.
        for (int i = values.size() - 1; i >= 0; i--) {
            keepFitting(places, values.get(i));
        }
        List<FieldExports.Group> groups = new ArrayList<>();
        for (int place = places.nextSetBit(0); place >= 0; place = places.nextSetBit(place + 1)) {
            if (first && !canBe(classes.get(place), isActor)) {
                places.clear(place);
            } else {
                groups.add(classes.get(place));
            }
        }
        return groups;
    }

    private void keepFitting(BitSet places, NamedForm.Entry value) {
        FieldExports.Field fitted = null;
        for (int place = places.nextSetBit(0); place >= 0; place = places.nextSetBit(place + 1)) {
            FieldExports.Group group = classes.get(place);
            FieldExports.Field field = value.handle() < group.slots() ? group.field(value.handle()) : null;
            // Most candidates inherit the same field.
            if (field != null
                    && ((fitted != null && fitted.checksum() == field.checksum())
                            || types.admits(group, field, value.bits().length()))) {
                fitted = field;
            } else {
                places.clear(place);
            }
        }
    }

    private boolean canBe(FieldExports.Group group, boolean isActor) {
        return isActor ? ancestry.mayBeActor(group) : !ancestry.isActor(group);
    }

    /** The net caches of these classes, or of all if {@code groups} is null. */
    List<FieldExports.Group> netCaches(@Nullable List<FieldExports.Group> groups) {
        if (groups == null) {
            return netCaches;
        }
        List<FieldExports.Group> caches = new ArrayList<>();
        for (FieldExports.Group group : groups) {
            FieldExports.Group cache = exports.netCache(group.name());
            if (cache != null) {
                caches.add(cache);
            }
        }
        return caches;
    }
}
