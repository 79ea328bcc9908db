package dev.unbunch.codec;

/** The sources that move a character by other means than its input. */
final class RootMotion {
    private static final Codec SOURCE = Archive.codec(RootMotion::source);
    private static final Codec SOURCES = ArrayCodec.counted(Byte.SIZE, SOURCE);

    static final Codec SOURCE_GROUP = Archive.codec(ar -> {
        int count = ar.since(4, 26) ? 0 : ar.lengthOf("sources", Byte.SIZE);
        ar.parts(Scalars.BOOL32, "has_additive", "has_override");
        ar.partIf(ar.since(4, 25), "override_ignores_z", Scalars.BOOL32);
        ar.part("velocity_before_additives", Geometry.TENTHS);
        ar.part("additive_applied", Scalars.BOOL32);
        ar.part("settings", Scalars.UINT8);
        ar.part("sources", ar.since(4, 26) ? SOURCES : ArrayCodec.of(count, SOURCE));
        ar.partIf(ar.since(4, 26), "pending_sources", SOURCES);
    });

    private RootMotion() {}

    private static void source(Archive ar) {
        String type = ar.typeName("type");
        if (type.isEmpty()) {
            return;
        }
        ar.number("priority", Short.SIZE);
        ar.number("id", Short.SIZE);
        ar.part("mode", Scalars.UINT8);
        ar.part("name", Scalars.NAME);
        ar.parts(Scalars.FLOAT, "time", "duration");
        ar.part("status", Scalars.UINT8);
        ar.part("local_space", Scalars.BOOL32);
        switch (type) {
            case "RootMotionSource_ConstantForce" -> {
                ar.part("force", Geometry.RAW_VECTOR);
                ar.part("strength_curve", Scalars.OBJECT);
            }
            case "RootMotionSource_RadialForce" -> {
                ar.part("location", Geometry.RAW_VECTOR);
                ar.part("actor", Scalars.OBJECT);
                ar.parts(Scalars.FLOAT, "radius", "strength");
                ar.parts(Scalars.BOOL32, "push", "no_z");
                ar.parts(Scalars.OBJECT, "first_curve", "second_curve");
                ar.part("fixed_direction", Scalars.BOOL32);
                ar.part("direction", Geometry.RAW_ROTATOR);
            }
            case "RootMotionSource_MoveToForce" -> {
                ar.parts(Geometry.RAW_VECTOR, "start", "target");
                ar.part("restrict_speed", Scalars.BOOL32);
                ar.part("curve", Scalars.OBJECT);
            }
            case "RootMotionSource_MoveToDynamicForce" -> {
                ar.parts(Geometry.RAW_VECTOR, "start", "first_target", "target");
                ar.part("restrict_speed", Scalars.BOOL32);
                ar.parts(Scalars.OBJECT, "first_curve", "second_curve");
            }
            case "RootMotionSource_JumpForce" -> {
                ar.part("rotation", Geometry.RAW_ROTATOR);
                ar.parts(Scalars.FLOAT, "distance", "height");
                ar.part("no_timeout", Scalars.BOOL32);
                ar.parts(Scalars.OBJECT, "first_curve", "second_curve");
            }
            default -> throw ar.undescribed("the game's own source of root motion");
        }
    }
}
