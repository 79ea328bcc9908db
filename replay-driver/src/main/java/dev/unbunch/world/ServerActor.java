package dev.unbunch.world;

import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.layout.BlockCodec;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Movement;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An actor on the server, which has authority over it. */
public final class ServerActor extends ObjectState {
    /** A subobject, with the export that names it if it is stably named, or else its class. */
    record Subobject(ObjectState state, ObjectRef export, boolean stablyNamed) {}

    final ActorClass type;
    final int room;
    final ObjectRef archetype;
    final List<Subobject> subobjects = new ArrayList<>();

    /** The static objects to which its properties point. */
    final List<ObjectRef> referenced = new ArrayList<>();

    private Vector location;
    private @Nullable NetConnection owner;
    private boolean dormant;
    private int wakes;
    long nextUpdate = Long.MIN_VALUE;

    ServerActor(long guid, ActorClass type, BlockCodec codec, ObjectRef archetype, Vector location, int room) {
        super(guid, codec);
        this.room = room;
        this.type = type;
        this.archetype = archetype;
        this.location = location;
        set("Role", role(ClassSchema.AUTHORITY));
        set("RemoteRole", role(ClassSchema.SIMULATED_PROXY));
    }

    public int room() {
        return room;
    }

    public Vector location() {
        return location;
    }

    public void move(Vector to, Rotator facing, Vector velocity) {
        location = to;
        set("bReplicateMovement", true);
        set("ReplicatedMovement", new Value.Move(Movement.of(to, facing, velocity)));
    }

    /** The connection that may call its server RPCs, and that alone gets its client RPCs and owner-only properties. */
    public @Nullable NetConnection owner() {
        return owner;
    }

    public void setOwner(NetConnection connection) {
        owner = connection;
    }

    /** Lets its channels close once each client has its state. After a change, it must be called again. */
    public void flushAndSleep() {
        dormant = true;
        wakes++;
    }

    boolean isDormant() {
        return dormant;
    }

    int wakes() {
        return wakes;
    }

    public List<ObjectState> subobjects() {
        return subobjects.stream().map(Subobject::state).toList();
    }
}
