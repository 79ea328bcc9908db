package dev.unbunch.recorded;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.value.PlainValues;
import dev.unbunch.value.Value;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The exports of a recording of 4.23, made by hand. */
final class Exports {
    static final Profile PROFILE = Profile.engine("4.23");
    static final NamedValues.Context NOWHERE = new NamedValues.Context(null, false);
    static final FieldExports.Field REMOTE_ROLE = field(4, "RemoteRole", "TEnumAsByte<ENetRole>");

    final FieldExports exports = new FieldExports();
    final NamedValues values = new NamedValues(exports, PROFILE, new GuidCache());

    static FieldExports.Field field(int handle, String name, String type) {
        return member(0, handle, name, type);
    }

    static FieldExports.Field member(int seed, int handle, String name, String type) {
        return new FieldExports.Field(handle, name, ExportChecksum.property(seed, name, type, 0), "");
    }

    static NamedForm.Entry entry(int handle, BitWriter value) {
        return new NamedForm.Entry(handle, value.toBits());
    }

    static NamedForm.Entry zeros(int handle, int size) {
        return entry(handle, new BitWriter().uint(0, size));
    }

    static String text(Value value) {
        return value == null ? null : String.valueOf(new PlainValues(Long::toString).of(value));
    }

    FieldExports.Group add(String path, FieldExports.Field... fields) {
        FieldExports.Group group = new FieldExports.Group(path, 300, new TreeMap<>());
        Stream.of(fields).forEach(field -> group.fields().put(field.handle(), field));
        exports.add(group);
        return group;
    }

    NamedValues.Typed read(FieldExports.Group group, int handle, BitWriter value) {
        return values.property(PossibleClasses.only(group), entry(handle, value), NOWHERE);
    }
}
