package dev.unbunch.codec;

import org.jspecify.annotations.Nullable;

/** The types that take one handle and have a serializer of their own, by their C++ name. */
public final class NativeSerializers {
    private NativeSerializers() {}

    /** Null if the engine has no such type, or its serializer is not known. */
    public static @Nullable Codec find(String typeName) {
        return switch (typeName) {
            case "bool" -> Scalars.BOOL;
            case "float" -> Scalars.FLOAT;
            case "double" -> Scalars.DOUBLE;
            case "FString" -> Scalars.STRING;
            case "FName" -> Scalars.NAME;
            case "FUniqueNetIdRepl" -> Scalars.UNIQUE_ID;
            case "TSoftObjectPtr<UObject>" -> Scalars.SOFT_OBJECT;
            case "FVector_NetQuantizeNormal" -> Geometry.NORMAL;
            case "FRotator" -> Geometry.ROTATOR;
            case "FRepMovement" -> Geometry.MOVEMENT;
            default -> null;
        };
    }
}
