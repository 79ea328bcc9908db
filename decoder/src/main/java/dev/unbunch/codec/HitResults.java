package dev.unbunch.codec;

import java.util.List;

/** A hit result, and the target data of abilities, which mostly holds one. */
final class HitResults {
    static final Codec HIT = Archive.codec(HitResults::hit);

    static final Codec TARGET_LOCATION = Archive.codec(ar -> {
        switch ((int) ar.number("kind", Byte.SIZE)) {
            case 0 -> ar.part("transform", Geometry.RAW_TRANSFORM);
            case 1 -> ar.part("actor", Scalars.OBJECT);
            case 2 -> {
                ar.part("component", Scalars.OBJECT);
                ar.part("socket", Scalars.NAME);
            }
            default -> throw ar.undescribed("this kind of targeting location");
        }
    });

    /** By the index that they have in a game with no types of its own. */
    private static final List<String> TARGET_TYPES = List.of(
            "GameplayAbilityTargetData_SingleTargetHit",
            "GameplayAbilityTargetData_LocationInfo",
            "GameplayAbilityTargetData_ActorArray");

    private static final Codec TARGETS = ArrayCodec.counted(Byte.SIZE, Archive.codec(ar -> {
        switch (ar.since(4, 24) ? (int) ar.number("type", Byte.SIZE) : TARGET_TYPES.indexOf(ar.typeName("type"))) {
            case 0 -> ar.part("hit", HIT);
            case 1 -> ar.parts(TARGET_LOCATION, "source", "target");
            case 2 -> {
                ar.part("source", TARGET_LOCATION);
                ar.part("actors", Scalars.OBJECTS);
            }
            default -> throw ar.undescribed("the game's own target data");
        }
    }));

    static final Codec TARGET_DATA = Archive.codec(ar -> {
        ar.partIf(ar.since(4, 23), "id", Scalars.UINT8);
        ar.part("targets", TARGETS);
    });

    private HitResults() {}

    /** An impact point or normal that is left out equals the location or the normal. */
    private static void hit(Archive ar) {
        ar.parts(Scalars.BOOL, "blocking", "started_inside");
        boolean impactPoint = ar.hasUnlessFlagged("impact_point");
        boolean impactNormal = ar.hasUnlessFlagged("impact_normal");
        boolean item = ar.hasUnlessFlagged("item");
        boolean face = ar.hasUnlessFlagged("face");
        boolean depth = ar.hasUnlessFlagged("depth");
        boolean element = ar.since(4, 26) && ar.hasUnlessFlagged("element");
        ar.part("time", Scalars.FLOAT);
        ar.part("location", Geometry.WHOLE);
        ar.part("normal", Geometry.NORMAL);
        ar.partIf(impactPoint, "impact_point", Geometry.WHOLE);
        ar.partIf(impactNormal, "impact_normal", Geometry.NORMAL);
        ar.parts(Geometry.WHOLE, "trace_start", "trace_end");
        ar.partIf(depth, "depth", Scalars.FLOAT);
        ar.partIf(item, "item", Scalars.INT32);
        ar.parts(Scalars.OBJECT, "material", "actor");
        if (ar.since(5, 4)) {
            ar.part("instance", Scalars.INT32);
            ar.part("manager", Scalars.OBJECT);
        } else if (ar.since(5, 0)) {
            ar.part("manager", Scalars.OBJECT);
            ar.part("instance", Scalars.INT32);
        }
        ar.part("component", Scalars.OBJECT);
        ar.part("bone", Scalars.NAME);
        ar.partIf(face, "face", Scalars.INT32);
        ar.partIf(element, "element", Scalars.UINT8);
    }
}
