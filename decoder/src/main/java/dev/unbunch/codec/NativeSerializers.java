package dev.unbunch.codec;

import dev.unbunch.schema.TypeNames;
import dev.unbunch.schema.ValueType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The types that take one handle and have a serializer of their own, by their C++ name. */
public final class NativeSerializers {
    /**
     * The types whose bits a game can change without editing the engine, by a subclass or a setting, and those whose
     * layout is in doubt for some release.
     */
    private static final Set<String> VARIABLE = Set.of(
            "FGameplayTag",
            "FGameplayTagContainer",
            "FMinimalReplicationTagCountMap",
            "FMinimalGameplayCueReplicationProxy",
            "FGameplayTagCountContainer",
            "FGameplayEffectContextHandle",
            "FGameplayCueParameters",
            "FGameplayAbilityTargetDataHandle",
            "FHitResult",
            "FRootMotionSourceGroup",
            "FUpdateLevelVisibilityLevelInfo");

    private NativeSerializers() {}

    /** Null if the engine has no such type, or its serializer is not known. */
    public static @Nullable Codec find(String typeName) {
        // A switch, so that a group of codecs is made only when a session needs one of them.
        return switch (typeName) {
            case "bool" -> Scalars.BOOL;
            case "float" -> Scalars.FLOAT;
            case "double" -> Scalars.DOUBLE;
            case "FDateTime", "FTimespan" -> Scalars.INT64;
            case "FString" -> Scalars.STRING;
            case "FName" -> Scalars.NAME;
            case "FText" -> Texts.TEXT;
            case "FUniqueNetIdRepl" -> Scalars.UNIQUE_ID;
            case "TSoftObjectPtr<UObject>" -> Scalars.SOFT_OBJECT;
            case "FFieldPath" -> Paths.FIELD_PATH;
            case "FNetLevelVisibilityTransactionId" -> Paths.LEVEL_TRANSACTION;
            case "FUpdateLevelVisibilityLevelInfo" -> Paths.LEVEL_VISIBILITY;
            case "FVector_NetQuantizeNormal" -> Geometry.NORMAL;
            case "FVector2D" -> Geometry.VECTOR_2D;
            case "FRotator" -> Geometry.ROTATOR;
            case "FQuat" -> Geometry.QUATERNION;
            case "FPlane" -> Geometry.PLANE;
            case "FRepMovement" -> Geometry.MOVEMENT;
            case "FCharacterServerMovePackedBits" -> PackedMoves.MOVES;
            case "FCharacterMoveResponsePackedBits" -> PackedMoves.RESPONSE;
            case "FRootMotionSourceGroup" -> RootMotion.SOURCE_GROUP;
            case "FGameplayTag" -> GameplayTags.TAG;
            case "FGameplayTagContainer" -> GameplayTags.CONTAINER;
            case "FMinimalReplicationTagCountMap" -> GameplayTags.COUNT_MAP;
            case "FMinimalGameplayCueReplicationProxy" -> GameplayTags.CUE_PROXY;
            case "FGameplayTagCountContainer" -> GameplayTags.COUNT_CONTAINER;
            case "FPredictionKey" -> Abilities.PREDICTION_KEY;
            case "FGameplayEffectContextHandle" -> Abilities.EFFECT_CONTEXT;
            case "FGameplayCueParameters" -> Abilities.CUE_PARAMETERS;
            case "FGameplayAbilityRepAnimMontage" -> Abilities.MONTAGE;
            case "FHitResult" -> HitResults.HIT;
            case "FGameplayAbilityTargetingLocationInfo" -> HitResults.TARGET_LOCATION;
            case "FGameplayAbilityTargetDataHandle" -> HitResults.TARGET_DATA;
            default -> null;
        };
    }

    /** Whether a resolved type may fail to read although its class is numbered rightly. */
    public static boolean mayVary(ValueType type) {
        if (type instanceof ValueType.Struct struct) {
            return struct.members().stream().anyMatch(member -> mayVary(member.type()));
        } else if (type instanceof ValueType.Serialized) {
            // It is described by a person, and its C++ may take branches that the description lacks.
            return true;
        } else if (type instanceof ValueType.ArrayType array) {
            return mayVary(array.element());
        }
        return type instanceof ValueType.FastArray array
                ? mayVary(array.item())
                : VARIABLE.contains(TypeNames.of(type));
    }
}
