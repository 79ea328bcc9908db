package dev.unbunch.codec;

import dev.unbunch.actor.Vector;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.List;
import java.util.function.Function;

/** The parameter of {@code ServerMovePacked}, and that of {@code ClientMoveResponsePacked}. */
public final class PackedMoves {
    private static final Value WALKING = new Value.Int(1);
    private static final Value DOWN = new Value.Point(new Vector(0, 0, -1));

    /** A client's movement clock starts again every few minutes. */
    private static final float MAX_TIME = 10_000;

    private static final float MIN_TIME = 0.001f;

    private static final Codec NEW_MOVE = move(true);

    /** Up to 5.0 only the new move has a base and a mode, and from 5.2 all three. Which holds for 5.1 is not known. */
    static final Codec MOVES = new SizedBits(
            encoding -> either(
                    PackedMoves::moves,
                    encoding.release().isSince(5, 1),
                    encoding.release().isSince(5, 2)),
            Archive.codec(ar -> ar.part("new", NEW_MOVE)),
            start -> start.get(0) instanceof Struct move && isTime(move.get(0)));

    /** The velocity's flag came in 5.1 or 5.2, and gravity in 5.3 or 5.4. */
    public static final Codec RESPONSE = new SizedBits(
            encoding -> either(
                    PackedMoves::response,
                    true,
                    !List.of("5.1", "5.3").contains(encoding.release().name())),
            Archive.codec(PackedMoves::verdict),
            start -> isTime(start.get(1)));

    private PackedMoves() {}

    /** The form with the newer part, the form without, or both if the release could have either. */
    private static List<Codec> either(Function<Boolean, Codec> form, boolean mayHave, boolean mustHave) {
        return mustHave
                ? List.of(form.apply(true))
                : mayHave ? List.of(form.apply(true), form.apply(false)) : List.of(form.apply(false));
    }

    private static boolean isTime(Value value) {
        return value instanceof Value.Float32 time && isTime(time.value());
    }

    /** Whether a client's movement clock can show this. */
    public static boolean isTime(float seconds) {
        return seconds >= MIN_TIME && seconds <= MAX_TIME;
    }

    private static Codec move(boolean based) {
        return Archive.codec(ar -> {
            ar.part("time", Scalars.FLOAT);
            ar.part("acceleration", Geometry.TENTHS);
            ar.part("location", Geometry.HUNDREDTHS);
            ar.part("rotation", Geometry.ROTATOR);
            ar.unlessDefault("flags", Scalars.UINT8, Scalars.UINT8.zero());
            if (ar.encoding.release().name().equals("5.1") ? ar.sends("mode", based) : based) {
                baseAndMode(ar);
            }
        });
    }

    private static void baseAndMode(Archive ar) {
        ar.unlessDefault("base", Scalars.OBJECT, Value.Reference.NONE);
        ar.unlessDefault("bone", Scalars.NAME, Scalars.NAME.zero());
        ar.unlessDefault("mode", Scalars.UINT8, WALKING);
    }

    private static Codec moves(boolean allBased) {
        Codec earlier = move(allBased);
        return Archive.codec(ar -> {
            ar.part("new", NEW_MOVE);
            if (ar.has("pending")) {
                ar.flag("hybrid_root_motion");
                ar.part("pending", earlier);
            }
            ar.partIf(ar.has("old"), "old", earlier);
            ar.flag("no_combine");
        });
    }

    /** Returns whether the move was good. If not, a correction follows. */
    private static boolean verdict(Archive ar) {
        boolean good = ar.flag("good");
        ar.part("time", Scalars.FLOAT);
        return good;
    }

    /** {@code newer} says whether 5.1 and 5.3 are taken to have the part that the release after each has for certain. */
    private static Codec response(boolean newer) {
        return Archive.codec(ar -> {
            if (verdict(ar)) {
                return;
            }
            ar.flag("has_base");
            boolean rotation = ar.has("rotation");
            boolean montage = ar.has("montage_position");
            boolean sources = ar.has("sources");
            ar.parts(Geometry.VECTOR, "location", "velocity");
            if (ar.since(5, 4) || (ar.since(5, 3) && ar.sends("gravity", newer))) {
                ar.unlessDefault("gravity", Geometry.VECTOR, DOWN);
            }
            ar.partIf(rotation, "rotation", Geometry.ROTATOR);
            baseAndMode(ar);
            ar.flag("relative_location");
            ar.partIf(
                    ar.since(5, 2) || (ar.since(5, 1) && ar.sends("relative_velocity", newer)),
                    "relative_velocity",
                    Scalars.BOOL);
            ar.partIf(montage, "montage_position", Scalars.FLOAT);
            ar.partIf(sources, "sources", RootMotion.SOURCE_GROUP);
            ar.partIf(montage || sources, "root_motion_rotation", Geometry.NORMAL);
        });
    }
}
