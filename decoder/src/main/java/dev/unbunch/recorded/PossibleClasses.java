package dev.unbunch.recorded;

import dev.unbunch.replay.FieldExports;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The exported classes of which an object has one. Where the recording sends the class, it is the only one. */
public final class PossibleClasses {
    /** A field, and a group that exports it. */
    record Export(FieldExports.Group group, FieldExports.Field field) {}

    public static final PossibleClasses NONE = new PossibleClasses(List.of(), false);

    final List<FieldExports.Group> groups;

    /** Whether the recording sends the class, so that it was not searched for. */
    final boolean sent;

    PossibleClasses(List<FieldExports.Group> groups, boolean sent) {
        this.groups = groups;
        this.sent = sent;
    }

    public static PossibleClasses only(FieldExports.@Nullable Group group) {
        return group == null ? NONE : new PossibleClasses(List.of(group), true);
    }

    /**
     * The field under a handle that the object has sent; null unless its name and type are the same in every class that
     * exports the handle. The object's own class is among those.
     */
    @Nullable
    Export find(int handle, TypeRecovery recovery) {
        Export found = null;
        for (int i = 0; i < groups.size(); i++) {
            FieldExports.Group group = groups.get(i);
            FieldExports.Field field = group.field(handle);
            if (field != null && found == null) {
                found = new Export(group, field);
            } else if (field != null && found != null && !agree(found, group, field, recovery)) {
                return null;
            }
        }
        return found;
    }

    /** False only if the object's class cannot have exported the handle. */
    boolean mayExport(int handle) {
        for (FieldExports.Group group : groups) {
            if (group.field(handle) != null) {
                return true;
            }
        }
        return groups.isEmpty();
    }

    /** The members of two structs of one type differ in their checksums alone. */
    private static boolean agree(
            Export one, FieldExports.Group group, FieldExports.Field other, TypeRecovery recovery) {
        if (!one.field.name().equals(other.name())) {
            return false;
        } else if (one.field.checksum() == other.checksum()) {
            return true;
        }
        TypeRecovery.Recovered first = recovery.of(one.group, one.field);
        TypeRecovery.Recovered second = recovery.of(group, other);
        return first != null && second != null && first.name().equals(second.name());
    }
}
