package dev.unbunch.recorded;

import dev.unbunch.profile.Release;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.TypeNames;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The engine's own types that a recording's field may have. All recordings of a release share them, and change nothing. */
final class StockTypes {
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
            "UAttributeSet",
            "UGameplayTask",
            "UAnimSequenceBase",
            "UPhysicalMaterial",
            "UStruct",
            "UProperty");
    private static final List<String> OTHER_ENUMS = List.of("EMovementMode", "ECollisionChannel", "EPhysicalSurface");

    private static final int LONG_NAME = 48;

    private static final Map<StockClasses, StockTypes> BY_RELEASE = new ConcurrentHashMap<>();

    final StockMembers members;

    final TypeIndex types = new TypeIndex();

    /** The enums again, for the checksums that go on over a width. */
    final TypeIndex enumsWithWidths = new TypeIndex();

    /** Of each common type, with its array index. */
    private final int[] commonWords;

    /** The marks of the common types behind a name of each length, as if it were all zeros. */
    private final int[][] commonMarks = new int[LONG_NAME + 1][];

    static StockTypes of(Release release) {
        return BY_RELEASE.computeIfAbsent(StockClasses.of(release), StockTypes::new);
    }

    private StockTypes(StockClasses classes) {
        members = new StockMembers(classes);
        Set<String> common = new LinkedHashSet<>(TypeNames.plain());
        // Only of these is a fixed array likely.
        common.forEach(types::addElements);
        common.add(TypeRecovery.ARRAY);
        for (String name : STOCK_CLASSES) {
            for (Spelling pointer : Spelling.POINTERS) {
                common.add(pointer.of(name));
            }
        }
        for (String name : StockClasses.typeNames()) {
            if (name.startsWith("E")) {
                addEnum(name);
            } else if (classes.define(name) == null) {
                common.add(name);
            }
        }
        OTHER_ENUMS.forEach(this::addEnum);
        // A byte may be declared with an enum.
        enumsWithWidths.addWidths("uint8");

        commonWords = new int[common.size()];
        commonMarks[0] = new int[common.size()];
        int place = 0;
        for (String type : common) {
            types.add(type);
            commonWords[place] = type.length() + 1;
            commonMarks[0][place++] = ExportChecksum.mark(type, 0);
        }
        for (int length = 1; length <= LONG_NAME; length++) {
            commonMarks[length] = behindZero(commonMarks[length - 1]);
        }
    }

    private void addEnum(String name) {
        for (Spelling spelling : Spelling.ENUMS) {
            types.add(spelling.of(name));
            enumsWithWidths.addWidths(spelling.of(name));
        }
    }

    private static int[] behindZero(int[] marks) {
        int[] moved = new int[marks.length];
        for (int i = 0; i < marks.length; i++) {
            moved[i] = ExportChecksum.mark(0, marks[i]);
        }
        return moved;
    }

    /** What {@link ExportChecksum#seedOf} gives for a field under each common type. */
    int[] seeds(int checksum, String name) {
        int[] marks = commonMarks[Math.min(name.length(), LONG_NAME)];
        int withoutName = checksum;
        for (int length = 0; length < name.length(); length++) {
            withoutName = ExportChecksum.undoWord(withoutName, 0);
            marks = length < LONG_NAME ? marks : behindZero(marks);
        }
        int[] rewound = ExportChecksum.rewound(withoutName);
        int ofName = ExportChecksum.mark(name, 0);
        int[] seeds = new int[marks.length];
        for (int i = 0; i < seeds.length; i++) {
            seeds[i] = rewound[commonWords[i]] ^ ofName ^ marks[i];
        }
        return seeds;
    }
}
