package dev.unbunch.recorded;

import dev.unbunch.profile.Profile;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.TypeNames;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recovers the C++ type of a recording's field by testing candidate names against the checksum of its export. */
final class TypeRecovery {
    static final String ARRAY = "TArray";
    static final int ENUM_WIDTH_IN_CHECKSUM = 17;

    /**
     * A type that gives a field's checksum.
     *
     * @param seed the checksum of the struct or array around the field, or 0
     * @param width an enum's, where the checksum covers it; otherwise 0
     */
    record Recovered(String name, int seed, int width) {
        boolean isEnum() {
            return name.startsWith("TEnumAsByte<") || name.startsWith("E");
        }
    }

    /** What is known of one field, which every class that inherits it exports again. */
    private static final class Known {
        @Nullable
        Recovered result;

        /** The seeds that were tried in vain, and what was known then. */
        final Set<Integer> tried = new LinkedHashSet<>();

        int neighboursThen;
        int prefixesThen;
        int gameClassesThen;

        /** The seed that it would have under each common type. */
        int @Nullable [] seeds;
    }

    private static final int NEIGHBOURHOOD = 16;
    private static final int MAX_ARRAY_INDEX = 16;
    private static final int MAX_PREFIXES = 8;
    private static final int MAX_GAME_CLASSES = 2048;

    /** Bounds the work that a recording with a million made-up fields can cause. */
    private static final int MAX_ATTEMPTS = 20_000;

    private static final Pattern BEFORE_LAST_WORD = Pattern.compile("^.*(?=[A-Z])");
    private static final Pattern AFTER_FIRST_WORD = Pattern.compile("(?<=[a-z])[A-Z].*");
    private static final Pattern NOT_OF_THE_CLASS = Pattern.compile(":.*|" + FieldExports.NET_CACHE);

    private final FieldExports exports;
    private final StockTypes stock;
    private final boolean enumWidths;

    /** The stock ones, and those of the game that the recording has named. */
    private final TypeIndex otherTypes;

    private final Set<String> prefixes = new LinkedHashSet<>();
    private final Map<String, Known> byIdentity = new HashMap<>();
    private final IdentityHashMap<FieldExports.Field, Known> byExport = new IdentityHashMap<>();
    private final SeedMeetings meetings = new SeedMeetings();
    private int groupsSeen;
    private int gameClasses;
    private int attempted;

    TypeRecovery(FieldExports exports, Profile profile) {
        this.exports = exports;
        stock = StockTypes.of(profile.release());
        otherTypes = stock.otherTypes.copy();
        enumWidths = profile.networkVersion() >= ENUM_WIDTH_IN_CHECKSUM;
    }

    private Known known(FieldExports.Field field) {
        Known known = byExport.get(field);
        if (known == null) {
            known = byIdentity.computeIfAbsent(
                    field.checksum() + " " + field.name() + " " + field.type(), unused -> new Known());
            byExport.put(field, known);
        }
        return known;
    }

    /** Null if no candidate fits. The field is tried again with new neighbours, which can give the seed, and new classes. */
    @Nullable
    Recovered of(FieldExports.Group group, FieldExports.Field field) {
        Known known = known(field);
        if (known.result == null && !field.type().isEmpty()) {
            known.result = new Recovered(
                    field.type().strip(), ExportChecksum.seedOf(field.checksum(), field.name(), field.type()), 0);
        }
        if (known.result != null || attempted == MAX_ATTEMPTS) {
            return known.result;
        }
        noteGameTypes();
        Collection<FieldExports.Field> near = group.fields()
                .subMap(
                        Math.max(0, field.handle() - NEIGHBOURHOOD),
                        true,
                        (int) Math.min(Integer.MAX_VALUE, (long) field.handle() + NEIGHBOURHOOD),
                        true)
                .values();
        if (known.neighboursThen < near.size() || known.prefixesThen < prefixes.size()) {
            attempted++;
            known.neighboursThen = Math.max(known.neighboursThen, near.size());
            known.prefixesThen = prefixes.size();
            known.result = recover(group, field, near);
        }
        if (known.gameClassesThen < gameClasses) {
            known.gameClassesThen = gameClasses;
            for (int seed : known.tried) {
                known.result = known.result != null ? known.result : fit(field, seed, otherTypes, 1);
            }
        }
        return known.result;
    }

    private @Nullable Recovered recover(
            FieldExports.Group group, FieldExports.Field field, Collection<FieldExports.Field> near) {
        Set<Integer> seeds = new LinkedHashSet<>(List.of(0));
        FieldExports.Field before = group.fields().get(field.handle() - 1);
        if (before != null) {
            // The element of an array follows it, and is seeded with it.
            seeds.add(before.checksum());
        }
        Recovered found = search(field, seeds);
        found = found != null ? found : stock.members.lettered(group, field);
        return found != null ? found : search(field, sharedSeeds(near));
    }

    /**
     * The members of one struct share a seed. Running the checksum backwards under each common type gives the seeds that
     * a field could have, and one that two fields agree on is real. With names of one length they would agree by the
     * checksum's linearity alone.
     */
    private Set<Integer> sharedSeeds(Collection<FieldExports.Field> fields) {
        meetings.clear(fields.size() * stock.common.size());
        Set<Integer> shared = new LinkedHashSet<>();
        for (FieldExports.Field field : fields) {
            Known known = known(field);
            Recovered recovered = known.result;
            if (recovered != null) {
                shared.add(recovered.seed);
                continue;
            } else if (known.seeds == null) {
                known.seeds = stock.common.stream()
                        .mapToInt(type -> ExportChecksum.seedOf(field.checksum(), field.name(), type))
                        .toArray();
            }
            for (int seed : known.seeds) {
                meetings.add(seed, field.name().length());
            }
        }
        shared.addAll(meetings.agreed());
        shared.remove(0);
        return shared;
    }

    /** Tries the field under each seed, and as a member of the engine's structs under each. */
    private @Nullable Recovered search(FieldExports.Field field, Set<Integer> outerSeeds) {
        Set<Integer> seeds = new LinkedHashSet<>(outerSeeds);
        outerSeeds.forEach(outer -> seeds.addAll(stock.members.seeds(field.name(), outer)));
        known(field).tried.addAll(seeds);
        for (int seed : seeds) {
            Recovered found = fit(field, seed, stock.plainTypes, MAX_ARRAY_INDEX);
            found = found != null ? found : fit(field, seed, otherTypes, 1);
            found = found != null ? found : fitEnum(field, seed, stock.enums);
            if (found != null) {
                return found;
            }
        }
        return seeds.isEmpty() ? null : searchByName(field, seeds);
    }

    /** Tries the types that the field may be named after. */
    private @Nullable Recovered searchByName(FieldExports.Field field, Set<Integer> seeds) {
        TypeIndex element = new TypeIndex();
        element.add("U" + field.name() + "*");
        TypeIndex pointers = new TypeIndex();
        StockTypes.pointersTo("A" + field.name()).forEach(pointers::add);
        StockTypes.pointersTo("U" + field.name()).forEach(pointers::add);
        // Games start their classes with one word: a field CurrentWeapon of Shooter is an AShooterWeapon.
        String lastWord = BEFORE_LAST_WORD.matcher(field.name()).replaceFirst("");
        prefixes.forEach(
                prefix -> StockTypes.pointersTo("A" + prefix + lastWord).forEach(pointers::add));
        TypeIndex namesakes = new TypeIndex();
        StockTypes.spellings("E" + field.name()).forEach(namesakes::add);
        for (int seed : seeds) {
            Recovered found = fit(field, seed, element, MAX_ARRAY_INDEX);
            found = found != null ? found : fit(field, seed, pointers, 1);
            found = found != null ? found : fitEnum(field, seed, namesakes);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private static @Nullable Recovered fit(FieldExports.Field field, int seed, TypeIndex types, int arrayIndexes) {
        int afterName = ExportChecksum.text(seed, field.name());
        for (int index = 0; index < arrayIndexes; index++) {
            String type = types.between(afterName, ExportChecksum.undoWord(field.checksum(), index));
            if (type != null) {
                return new Recovered(type.strip(), seed, 0);
            }
        }
        return null;
    }

    private @Nullable Recovered fitEnum(FieldExports.Field field, int seed, TypeIndex types) {
        int afterName = ExportChecksum.text(seed, field.name());
        for (int width = 1; enumWidths && width <= Byte.SIZE; width++) {
            String type = types.between(
                    afterName, ExportChecksum.undoWord(ExportChecksum.withoutWidth(field.checksum(), width), 0));
            if (type != null) {
                return new Recovered(type, seed, width);
            }
        }
        return fit(field, seed, types, 1);
    }

    /** Adds pointers to the native classes that the recording has named so far, and fast arrays of its structs. */
    private void noteGameTypes() {
        if (groupsSeen == Math.min(MAX_GAME_CLASSES, exports.groups())) {
            return;
        }
        exports.all().stream().limit(MAX_GAME_CLASSES).skip(groupsSeen).forEach(group -> {
            groupsSeen++;
            String name = NOT_OF_THE_CLASS.matcher(group.name()).replaceFirst("");
            if (!name.endsWith("_C")) {
                gameClasses++;
                String prefix = AFTER_FIRST_WORD.matcher(name).replaceFirst("");
                if (prefixes.size() < MAX_PREFIXES && prefixes.add(prefix)) {
                    Stream.of("Character", "Pawn", "PlayerState", "PlayerController")
                            .forEach(kind ->
                                    StockTypes.pointersTo("A" + prefix + kind).forEach(otherTypes::add));
                }
                Stream.of(
                                "A" + name + "*",
                                "U" + name + "*",
                                "TObjectPtr<A" + name + ">",
                                "TObjectPtr<U" + name + ">",
                                TypeNames.FAST_ARRAY + "<F" + name + ">")
                        .forEach(otherTypes::add);
            }
        });
    }
}
