package dev.unbunch.project.asset;

import org.jspecify.annotations.Nullable;

/** The quantization of a Blueprint's ReplicatedMovement. A null level is the same as the parent's. */
public record MovementPrecision(
        @Nullable VectorLevel location,
        @Nullable VectorLevel velocity,
        @Nullable RotatorLevel rotation) {
    /** Changes nothing. */
    public static final MovementPrecision INHERITED = new MovementPrecision(null, null, null);

    /** The engine's EVectorQuantization. */
    public enum VectorLevel {
        ROUND_WHOLE_NUMBER,
        ROUND_ONE_DECIMAL,
        ROUND_TWO_DECIMALS
    }

    /** The engine's ERotatorQuantization. */
    public enum RotatorLevel {
        BYTE_COMPONENTS,
        SHORT_COMPONENTS
    }
}
