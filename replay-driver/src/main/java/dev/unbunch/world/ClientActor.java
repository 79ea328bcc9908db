package dev.unbunch.world;

import dev.unbunch.actor.Vector;
import dev.unbunch.layout.BlockCodec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A client's copy of an actor. Its roles are as the server sent them, not swapped. */
public final class ClientActor extends ObjectState {
    private final Vector spawnLocation;
    final Map<Long, ObjectState> subobjects = new LinkedHashMap<>();

    /** -1 while it is dormant. */
    int channel;

    ClientActor(long guid, BlockCodec codec, Vector spawnLocation) {
        super(guid, codec);
        this.spawnLocation = spawnLocation;
    }

    public Vector spawnLocation() {
        return spawnLocation;
    }

    public boolean isDormant() {
        return channel < 0;
    }

    public List<ObjectState> subobjects() {
        return List.copyOf(subobjects.values());
    }
}
