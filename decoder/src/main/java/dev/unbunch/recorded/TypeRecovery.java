package dev.unbunch.recorded;

import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.TypeNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    private record Attempt(@Nullable Recovered result, int fieldsThen) {}

    private static final int NEIGHBOURHOOD = 16;
    private static final int MAX_ARRAY_INDEX = 16;
    private static final int MAX_PREFIXES = 8;
    private static final int MAX_GAME_CLASSES = 2048;

    /** Bounds the work that a recording with a million made-up fields can cause. */
    private static final int MAX_ATTEMPTS = 20_000;

    private static final List<String> STOCK_CLASSES = List.of(
            "AActor",
            "APawn",
            "ACharacter",
            "AController",
            "APlayerController",
            "APlayerState",
            "AGameModeBase",
            "ASpectatorPawn",
            "UObject",
            "UClass",
            "USceneComponent",
            "UPrimitiveComponent",
            "UActorComponent",
            "UAudioComponent",
            "UAnimMontage",
            "UDamageType",
            "UStaticMesh",
            "UMaterialInterface",
            "UMaterialInstanceConstant",
            "USoundBase",
            "UGameplayEffect",
            "UGameplayAbility",
            "UAttributeSet");
    private static final List<String> STOCK_ENUMS =
            List.of("ENetRole", "EMovementMode", "ECollisionChannel", "EPhysicalSurface");

    /** The structs of stock classes, whose checksums seed those of their members. */
    private static final List<Integer> STOCK_SEEDS = List.of(
            0,
            ExportChecksum.property(0, "AttachmentReplication", "FRepAttachment", 0),
            ExportChecksum.property(0, "ReplicatedBasedMovement", "FBasedMovementInfo", 0),
            ExportChecksum.property(0, "RepRootMotion", "FRepRootMotionMontage", 0));

    private final FieldExports exports;
    private final boolean enumWidths;
    private final List<String> common = new ArrayList<>(TypeNames.plain());
    private final List<String> gameTypes = new ArrayList<>();
    private final Set<String> prefixes = new LinkedHashSet<>();
    private final Map<FieldExports.Field, Attempt> attempts = new HashMap<>();
    private int groupsSeen;
    private int attempted;

    TypeRecovery(FieldExports exports, int networkVersion) {
        this.exports = exports;
        enumWidths = networkVersion >= ENUM_WIDTH_IN_CHECKSUM;
        common.add(ARRAY);
        STOCK_CLASSES.forEach(name -> common.addAll(pointersTo(name)));
    }

    private static List<String> pointersTo(String type) {
        return List.of(
                type + "*",
                "TObjectPtr<" + type + ">",
                "TWeakObjectPtr<" + type + ">",
                "TSubclassOf<" + type + "> ",
                "TSubclassOf<" + type + ">");
    }

    /** Null if no candidate fits. A group that has grown since is tried again, as new neighbours can give the seed. */
    @Nullable
    Recovered of(FieldExports.Group group, FieldExports.Field field) {
        Attempt attempt = attempts.get(field);
        if ((attempt == null
                        || (attempt.result == null
                                && attempt.fieldsThen < group.fields().size()))
                && attempted < MAX_ATTEMPTS) {
            attempted++;
            attempt = new Attempt(recover(group, field), group.fields().size());
            attempts.put(field, attempt);
        }
        return attempt == null ? null : attempt.result;
    }

    private @Nullable Recovered recover(FieldExports.Group group, FieldExports.Field field) {
        if (!field.type().isEmpty()) {
            return new Recovered(
                    field.type().strip(), ExportChecksum.seedOf(field.checksum(), field.name(), field.type()), 0);
        }
        Collection<FieldExports.Field> near = group.fields()
                .subMap(
                        Math.max(0, field.handle() - NEIGHBOURHOOD),
                        true,
                        (int) Math.min(Integer.MAX_VALUE, (long) field.handle() + NEIGHBOURHOOD),
                        true)
                .values();
        Set<Integer> seeds = new LinkedHashSet<>(STOCK_SEEDS);
        FieldExports.Field before = group.fields().get(field.handle() - 1);
        if (before != null) {
            // The element of an array follows it, and is seeded with it.
            seeds.add(before.checksum());
        }
        Recovered found = search(field, seeds);
        return found != null ? found : search(field, sharedSeeds(near));
    }

    /**
     * The members of one struct share a seed. Running the checksum backwards under each common type gives the seeds that
     * a field could have, and one that two fields agree on is real. With names of one length they would agree by the
     * checksum's linearity alone.
     */
    private Set<Integer> sharedSeeds(Collection<FieldExports.Field> fields) {
        Map<Integer, Integer> nameLengths = new HashMap<>();
        Set<Integer> shared = new LinkedHashSet<>();
        for (FieldExports.Field field : fields) {
            for (String type : common) {
                int seed = ExportChecksum.seedOf(field.checksum(), field.name(), type);
                if (nameLengths.computeIfAbsent(seed, unused -> field.name().length())
                        != field.name().length()) {
                    shared.add(seed);
                }
            }
        }
        STOCK_SEEDS.forEach(shared::remove);
        return shared;
    }

    private @Nullable Recovered search(FieldExports.Field field, Set<Integer> seeds) {
        List<String> guesses = new ArrayList<>(pointersTo("A" + field.name()));
        guesses.addAll(pointersTo("U" + field.name()));
        noteGameTypes();
        for (String prefix : prefixes) {
            // Games start their classes with one word: a field MyPawn or CurrentWeapon of Shooter is an
            // AShooter-something.
            Stream.of(
                            "Character",
                            "Pawn",
                            "PlayerState",
                            "PlayerController",
                            field.name().replaceFirst(".*(?=[A-Z])", ""))
                    .forEach(kind -> guesses.addAll(pointersTo("A" + prefix + kind)));
        }
        Stream.concat(STOCK_ENUMS.stream(), Stream.of("E" + field.name(), "E" + field.name() + "::Type"))
                .forEach(name -> guesses.addAll(List.of(name, "TEnumAsByte<" + name + ">")));
        for (int seed : seeds) {
            int afterName = ExportChecksum.text(seed, field.name());
            for (List<String> types : List.of(common, guesses, gameTypes)) {
                for (String type : types) {
                    int width = fit(
                            ExportChecksum.text(afterName, type),
                            field.checksum(),
                            type,
                            TypeNames.plain().contains(type) || type.equals("U" + field.name() + "*")
                                    ? MAX_ARRAY_INDEX
                                    : 1);
                    if (width >= 0) {
                        return new Recovered(type.strip(), seed, width);
                    }
                }
            }
        }
        return null;
    }

    /** Returns the enum width that fits, 0 if none is needed, or -1 if the type is not this one. */
    private int fit(int afterType, int checksum, String type, int arrayIndexes) {
        for (int index = 0; index < arrayIndexes; index++) {
            if (ExportChecksum.word(afterType, index) == checksum) {
                return 0;
            }
        }
        for (int width = 1;
                enumWidths
                        && width <= Byte.SIZE
                        && (type.startsWith("E") || type.startsWith("TEnum") || type.equals("uint8"));
                width++) {
            if (ExportChecksum.withWidth(ExportChecksum.word(afterType, 0), width) == checksum) {
                return width;
            }
        }
        return -1;
    }

    /** Adds pointers to the native classes that the recording has named so far, and fast arrays of its structs. */
    private void noteGameTypes() {
        exports.all().stream().limit(MAX_GAME_CLASSES).skip(groupsSeen).forEach(group -> {
            groupsSeen++;
            String name = group.name().replaceFirst(":.*|" + FieldExports.NET_CACHE, "");
            if (!name.endsWith("_C") && !gameTypes.contains("A" + name + "*")) {
                if (prefixes.size() < MAX_PREFIXES) {
                    prefixes.add(name.replaceFirst("(?<=[a-z])[A-Z].*", ""));
                }
                gameTypes.addAll(List.of(
                        "A" + name + "*",
                        "U" + name + "*",
                        "TObjectPtr<A" + name + ">",
                        "TObjectPtr<U" + name + ">",
                        TypeNames.FAST_ARRAY + "<F" + name + ">"));
            }
        });
    }
}
