package dev.unbunch.recorded;

import dev.unbunch.profile.Profile;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.TypeNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

        /** The seeds that were tried in vain, each with its checksum after the name, and what was known then. */
        final Map<Integer, Integer> tried = new LinkedHashMap<>();

        int neighboursThen;
        int prefixesThen;
        int gameClassesThen;

        /** The seed that it would have under each common type. */
        int @Nullable [] seeds;

        int @Nullable [] rewound;

        int[] rewound(FieldExports.Field field) {
            rewound = rewound != null ? rewound : ExportChecksum.rewound(field.checksum());
            return rewound;
        }
    }

    private static final int NEIGHBOURHOOD = 16;
    private static final int MAX_PREFIXES = 8;
    private static final int MAX_GAME_CLASSES = 2048;

    /** Bounds the work that a recording with a million made-up fields can cause. */
    private static final int MAX_ATTEMPTS = 20_000;

    private static final List<String> GAME_KINDS = List.of("Character", "Pawn", "PlayerState", "PlayerController");

    private final FieldExports exports;
    private final StockTypes stock;
    private final boolean enumWidths;

    /** Those that the recording has named. */
    private final TypeIndex gameTypes = new TypeIndex();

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

    /** What {@link #of} has found so far, for this export or for another of the same field. */
    @Nullable
    Recovered found(FieldExports.Field field) {
        return known(field).result;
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
        List<FieldExports.Field> near = new ArrayList<>();
        for (int step = -NEIGHBOURHOOD; step <= NEIGHBOURHOOD; step++) {
            FieldExports.Field neighbour = group.field(field.handle() + step);
            if (neighbour != null) {
                near.add(neighbour);
            }
        }
        if (known.neighboursThen < near.size() || known.prefixesThen < prefixes.size()) {
            attempted++;
            known.result = recover(group, field, known, near);
            known.neighboursThen = Math.max(known.neighboursThen, near.size());
            known.prefixesThen = prefixes.size();
        }
        if (known.gameClassesThen < gameClasses) {
            known.gameClassesThen = gameClasses;
            for (Map.Entry<Integer, Integer> tried : known.tried.entrySet()) {
                known.result = known.result != null
                        ? known.result
                        : under(tried.getKey(), gameTypes.find(tried.getValue(), known.rewound(field)));
            }
        }
        return known.result;
    }

    /** Tries the cheapest sources of seeds first. */
    private @Nullable Recovered recover(
            FieldExports.Group group, FieldExports.Field field, Known known, List<FieldExports.Field> near) {
        List<Integer> fresh = new ArrayList<>();
        FieldExports.Field before = group.field(field.handle() - 1);
        // The element of an array follows it, and is seeded with it.
        Recovered found = search(field, known, before == null ? List.of(0) : List.of(0, before.checksum()), fresh);
        found = found != null ? found : stock.members.lettered(group, field);
        found = found != null ? found : search(field, known, recoveredSeeds(near), fresh);
        found = found != null ? found : search(field, known, agreedSeeds(near), fresh);
        return found != null
                ? found
                : Namesakes.find(
                        field,
                        known.prefixesThen < prefixes.size() ? known.tried.keySet() : fresh,
                        prefixes,
                        enumWidths);
    }

    /** The members of one struct share a seed. */
    private List<Integer> recoveredSeeds(List<FieldExports.Field> fields) {
        List<Integer> seeds = new ArrayList<>();
        for (FieldExports.Field field : fields) {
            Recovered recovered = known(field).result;
            if (recovered != null && recovered.seed != 0 && !seeds.contains(recovered.seed)) {
                seeds.add(recovered.seed);
            }
        }
        return seeds;
    }

    /**
     * Running the checksum backwards under each common type gives the seeds that a field could have, and one that two
     * fields agree on is real. With names of one length they would agree by the checksum's linearity alone.
     */
    private Collection<Integer> agreedSeeds(List<FieldExports.Field> fields) {
        meetings.clear();
        for (FieldExports.Field field : fields) {
            Known known = known(field);
            if (known.result == null) {
                known.seeds = known.seeds != null ? known.seeds : stock.seeds(field.checksum(), field.name());
                meetings.add(known.seeds, field.name().length());
            }
        }
        return meetings.agreed();
    }

    /** Tries the field under each seed, and as a member of the engine's structs under each. New ones go to {@code fresh}. */
    private @Nullable Recovered search(
            FieldExports.Field field, Known known, Collection<Integer> outerSeeds, List<Integer> fresh) {
        List<Integer> seeds = new ArrayList<>(outerSeeds);
        stock.members.addSeeds(field.name(), outerSeeds, seeds);
        for (Integer seed : seeds) {
            if (!known.tried.containsKey(seed)) {
                int afterName = ExportChecksum.text(seed, field.name());
                known.tried.put(seed, afterName);
                fresh.add(seed);
                int[] rewound = known.rewound(field);
                TypeIndex.Match match = stock.types.find(afterName, rewound);
                match = match != null ? match : gameTypes.find(afterName, rewound);
                match = match != null || !enumWidths ? match : stock.enumsWithWidths.find(afterName, rewound);
                if (match != null) {
                    return under(seed, match);
                }
            }
        }
        return null;
    }

    private static @Nullable Recovered under(int seed, TypeIndex.@Nullable Match match) {
        return match == null ? null : new Recovered(match.name(), seed, match.width());
    }

    /** Adds pointers to the native classes that the recording has named so far, and fast arrays of its structs. */
    private void noteGameTypes() {
        while (groupsSeen < Math.min(MAX_GAME_CLASSES, exports.groups())) {
            String name = exports.group(groupsSeen++).className();
            if (name.endsWith("_C")) {
                continue;
            }
            gameClasses++;
            String prefix = "A" + firstWord(name);
            if (prefixes.size() < MAX_PREFIXES && prefixes.add(prefix)) {
                for (String kind : GAME_KINDS) {
                    Spelling.POINTERS.forEach(pointer -> gameTypes.add(pointer.of(prefix + kind)));
                }
            }
            for (Spelling pointer : List.of(Spelling.POINTER, Spelling.OBJECT_POINTER)) {
                gameTypes.add(pointer.of("A" + name));
                gameTypes.add(pointer.of("U" + name));
            }
            gameTypes.add(TypeNames.FAST_ARRAY + "<F" + name + ">");
        }
    }

    private static String firstWord(String name) {
        for (int end = 1; end < name.length(); end++) {
            if (Character.isLowerCase(name.charAt(end - 1)) && Character.isUpperCase(name.charAt(end))) {
                return name.substring(0, end);
            }
        }
        return name;
    }
}
