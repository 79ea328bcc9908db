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

    private static final Map<StockClasses, StockTypes> BY_RELEASE = new ConcurrentHashMap<>();

    final StockMembers members;
    final Set<String> common = new LinkedHashSet<>(TypeNames.plain());

    /** The types of which a fixed array is likely, and all others. */
    final TypeIndex plainTypes = new TypeIndex();

    final TypeIndex otherTypes = new TypeIndex();
    final TypeIndex enums = new TypeIndex();

    static StockTypes of(Release release) {
        return BY_RELEASE.computeIfAbsent(StockClasses.of(release), StockTypes::new);
    }

    private StockTypes(StockClasses classes) {
        members = new StockMembers(classes);
        common.forEach(plainTypes::add);
        common.add(TypeRecovery.ARRAY);
        STOCK_CLASSES.forEach(name -> common.addAll(pointersTo(name)));
        for (String name : StockClasses.typeNames()) {
            if (name.startsWith("E")) {
                spellings(name).forEach(enums::add);
            } else if (classes.define(name) == null) {
                common.add(name);
            }
        }
        common.forEach(otherTypes::add);
        OTHER_ENUMS.forEach(name -> spellings(name).forEach(enums::add));
        // A byte may be declared with an enum.
        enums.add("uint8");
    }

    static List<String> spellings(String enumeration) {
        return List.of(
                enumeration,
                enumeration + "::Type",
                "TEnumAsByte<" + enumeration + ">",
                "TEnumAsByte<" + enumeration + "::Type>");
    }

    static List<String> pointersTo(String type) {
        return List.of(
                type + "*",
                "TObjectPtr<" + type + ">",
                "TWeakObjectPtr<" + type + ">",
                "TSubclassOf<" + type + "> ",
                "TSubclassOf<" + type + ">");
    }
}
