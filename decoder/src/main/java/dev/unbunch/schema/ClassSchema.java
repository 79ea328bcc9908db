package dev.unbunch.schema;

import dev.unbunch.actor.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a class replicates, beyond what it inherits. */
public record ClassSchema(String name, @Nullable ClassSchema parent, List<Member> properties, List<Rpc> rpcs) {
    /** The values of {@code ENetRole}. */
    public static final long SIMULATED_PROXY = 1;

    public static final long AUTONOMOUS_PROXY = 2;
    public static final long AUTHORITY = 3;

    /** The engine's {@code Actor}, in the order seen at network version 43. Other releases order it differently. */
    public static ClassSchema actor(Movement.Precision precision) {
        ValueType role = new ValueType.Int(3, false);
        ValueType offset = new ValueType.VectorType(Vector.Quantization.HUNDREDTHS);
        ValueType attachment = new ValueType.Struct(List.of(
                new Member("AttachParent", ValueType.OBJECT),
                new Member("LocationOffset", offset),
                new Member("RelativeScale3D", offset),
                new Member("RotationOffset", new ValueType.RotatorType()),
                new Member("AttachSocket", ValueType.NAME),
                new Member("AttachComponent", ValueType.OBJECT)));
        List<Member> properties = List.of(
                new Member("bReplicateMovement", ValueType.BOOL),
                new Member("bHidden", ValueType.BOOL),
                new Member("bTearOff", ValueType.BOOL),
                new Member("bCanBeDamaged", ValueType.BOOL),
                new Member("RemoteRole", role),
                new Member("AttachmentReplication", attachment),
                new Member("ReplicatedMovement", new ValueType.MovementType(precision), Member.Condition.SKIP_OWNER),
                new Member("Owner", ValueType.OBJECT),
                new Member("Role", role),
                new Member("Instigator", ValueType.OBJECT));
        return new ClassSchema("Actor", null, properties, List.of());
    }

    public ClassSchema extend(String subclass, List<Member> addedProperties, List<Rpc> addedRpcs) {
        return new ClassSchema(subclass, this, addedProperties, addedRpcs);
    }
}
