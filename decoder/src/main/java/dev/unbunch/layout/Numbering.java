package dev.unbunch.layout;

import dev.unbunch.codec.Codecs;
import dev.unbunch.codec.NativeSerializers;
import dev.unbunch.codec.Parameters;
import dev.unbunch.codec.Slot;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.Rpc;
import dev.unbunch.schema.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives one class its handles and field indexes by a release's rules, an ancestor at a time. */
final class Numbering {
    private static final Member GAP = new Member("", new ValueType.Unknown(ValueType.Unknown.NAME));

    /** What takes one field index. {@code field} is null for a property that never travels as a field. */
    private record Entry(String name, @Nullable Field field, int statedIndex) {}

    /** The engine compares names after lower-casing them, so an underscore sorts before every letter. */
    private static final Comparator<Entry> BY_NAME = Comparator.comparing(entry -> entry.name.toLowerCase(Locale.ROOT));

    private final Profile profile;
    private final Release release;
    private final TypeResolver types;
    private final List<Slot> handles = new ArrayList<>();
    private final List<Member> properties = new ArrayList<>();
    private final NavigableMap<Integer, Field> fields = new TreeMap<>();
    private int fieldCount;
    private int leastFieldCount;
    private boolean counted = true;
    private boolean partial;
    private boolean doubtful;

    /** Set from the first thing on whose number of handles is not known. */
    private boolean adrift;

    private Movement.@Nullable Precision movement;
    private @Nullable String conflict;

    Numbering(Profile profile, Release release) {
        this.profile = profile;
        this.release = release;
        types = new TypeResolver(profile, release);
    }

    void add(ClassSchema level) {
        List<Member> own = types.resolve(release.isSince(4, 25) ? level.properties() : byOffset(level.properties()));
        adrift |= level.uncertain();
        // After a parent with unlisted properties, only a stated handle says where this class's own begin.
        boolean placed = !partial;
        for (Member property : own) {
            placed |= property.handle() > handles.size();
            if (placed) {
                addProperty(property);
            }
        }
        addFields(level, own);
        partial |= level.partial();
        movement = level.movement() != null ? level.movement() : movement;
    }

    /** Up to 4.24 properties go by their offset in memory, and bit fields that share a byte by name. */
    private static List<Member> byOffset(List<Member> declared) {
        List<Member> sorted = new ArrayList<>(declared);
        int first = 0;
        for (int end = 1; end <= sorted.size(); end++) {
            if (end == sorted.size() || !declared.get(end).sharesByte()) {
                sorted.subList(first, end)
                        .sort(Comparator.comparing(member -> member.name().toLowerCase(Locale.ROOT)));
                first = end;
            }
        }
        return sorted;
    }

    private void addProperty(Member property) {
        if (property.handle() != 0 && property.handle() <= handles.size()) {
            refuse("the schema gives " + property.name() + " handle " + property.handle() + ", but in " + release.name()
                    + " the properties before it take the handles up to " + handles.size());
        }
        while (handles.size() + 1 < property.handle()) {
            place(GAP);
        }
        place(property);
    }

    private void place(Member property) {
        List<Slot> slots = Codecs.handles(List.of(property), profile);
        properties.add(property);
        for (Slot slot : slots) {
            Member member = slot.member();
            handles.add(
                    adrift
                            ? new Slot(
                                    new Member(member.name(), member.type(), member.condition(), 0, true),
                                    slot.typeName(),
                                    slot.codec())
                            : slot);
            adrift |= member.type() instanceof ValueType.Undefined;
        }
        doubtful |= property.uncertain() || !Slot.allKnown(slots);
    }

    /** From 4.25 a class's properties count first and then its RPCs by name. Before, both stand in one list by name. */
    private void addFields(ClassSchema level, List<Member> own) {
        List<Entry> listed = new ArrayList<>();
        List<Entry> sorted = new ArrayList<>();
        for (Member property : own) {
            ValueType type = property.type();
            Field delta = type instanceof ValueType.FastArray || type instanceof ValueType.CustomDelta
                    ? new Field.Delta(Codecs.whole(List.of(property), profile).get(0), NativeSerializers.mayVary(type))
                    : null;
            (release.isSince(4, 25) ? listed : sorted).add(new Entry(property.name(), delta, Rpc.BY_ORDER));
        }
        level.rpcs().forEach(rpc -> sorted.add(new Entry(rpc.name(), call(rpc), rpc.index())));
        sorted.sort(BY_NAME);
        counted &= level.fieldCount() == 0;
        listed.forEach(this::addField);
        counted &= !level.partial();
        sorted.forEach(this::addField);
        if (level.fieldCount() > 0) {
            fieldCount = level.fieldCount();
            counted = true;
        }
        leastFieldCount = counted ? fieldCount : leastFieldCount;
    }

    private Field call(Rpc rpc) {
        List<Member> parameters = types.resolve(rpc.parameters());
        List<Slot> slots = Codecs.whole(parameters, profile);
        return new Field.Call(
                new Rpc(rpc.name(), rpc.target(), rpc.reliable(), parameters, rpc.index()),
                Slot.allKnown(slots) ? new Parameters(slots) : null,
                parameters.stream().anyMatch(parameter -> NativeSerializers.mayVary(parameter.type())));
    }

    private void addField(Entry entry) {
        int index = entry.statedIndex >= 0 ? entry.statedIndex : counted ? fieldCount : -1;
        fieldCount++;
        if (entry.field != null && index >= 0) {
            fields.put(index, entry.field);
        }
        doubtful |= entry.field != null && (index < 0 || entry.field.codec() == null);
    }

    void refuse(String why) {
        conflict = conflict == null ? why : conflict;
    }

    ClassLayout finish(String name) {
        return new ClassLayout(
                name,
                List.copyOf(handles),
                List.copyOf(properties),
                Collections.unmodifiableMap(new LinkedHashMap<>(fields)),
                leastFieldCount,
                counted,
                partial || adrift,
                doubtful,
                adrift,
                movement,
                conflict);
    }
}
