package dev.unbunch.schema;

import dev.unbunch.actor.Vector;
import dev.unbunch.profile.Profile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The engine's {@code Actor}, whose properties begin every actor class, in the orders that real bytes have shown. */
public final class StockActor {
    public static final String NAME = "Actor";
    public static final List<String> ROLES = List.of("None", "SimulatedProxy", "AutonomousProxy", "Authority");

    private static final ValueType ACTOR = new ValueType.Reference("AActor*");
    private static final ValueType OFFSET = new ValueType.VectorType(Vector.Quantization.HUNDREDTHS);
    private static final Member ATTACHMENT = new Member(
            "AttachmentReplication",
            new ValueType.Struct(
                    "FRepAttachment",
                    List.of(
                            new Member("AttachParent", ACTOR),
                            new Member("LocationOffset", OFFSET),
                            new Member("RelativeScale3D", OFFSET),
                            new Member("RotationOffset", new ValueType.RotatorType()),
                            new Member("AttachSocket", ValueType.NAME),
                            new Member("AttachComponent", new ValueType.Reference("USceneComponent*")))));
    private static final Member MOVEMENT = new Member(
            "ReplicatedMovement", new ValueType.MovementType(Movement.Precision.DEFAULT), Member.Condition.SKIP_OWNER);

    /** As in a capture of network version 43. */
    public static final ClassSchema UE5 = actor("bReplicateMovement", "bHidden", 3, ATTACHMENT, MOVEMENT);

    /** As in recordings of network versions 11 to 14, and a capture of version 10. */
    public static final ClassSchema UE4 = actor("bHidden", "bReplicateMovement", 2, MOVEMENT, ATTACHMENT);

    private StockActor() {}

    private static ClassSchema actor(String first, String second, int roleWidth, Member sixth, Member seventh) {
        ValueType role = new ValueType.EnumType("ENetRole", roleWidth, ROLES);
        List<Member> properties = List.of(
                new Member(first, ValueType.BOOL),
                new Member(second, ValueType.BOOL),
                new Member("bTearOff", ValueType.BOOL),
                new Member("bCanBeDamaged", ValueType.BOOL),
                new Member("RemoteRole", role),
                sixth,
                seventh,
                new Member("Owner", ACTOR),
                new Member("Role", role),
                new Member("Instigator", new ValueType.Reference("APawn*")));
        return new ClassSchema(NAME, null, properties, List.of());
    }

    /** Null for a version whose order no real bytes have shown. */
    public static @Nullable ClassSchema of(Profile profile) {
        int version = profile.networkVersion();
        return version == 43 ? UE5 : version >= 10 && version <= 14 ? UE4 : null;
    }
}
