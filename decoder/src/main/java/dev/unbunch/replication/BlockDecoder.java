package dev.unbunch.replication;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.NetObject;
import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.schema.PlainValues;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counts;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.DecodedField;
import dev.unbunch.session.SessionListener;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds out whose each content block is, and has it decoded in the form that its connection uses. */
abstract sealed class BlockDecoder permits WireBlocks, RecordedBlocks {
    /** For this long after its spawn, an actor is taken to be near where it spawned. */
    private static final long JUST_SPAWNED = 1_000_000_000L;

    /** Where a block stands. The names are as in {@link DecodedBlock}. */
    record Place(
            Connection connection,
            Arrival arrival,
            Schema schema,
            @Nullable Actor actor,
            ContentBlock block,
            boolean reliable,
            @Nullable String className,
            @Nullable String objectName) {
        DecodedBlock decoded(
                DecodedBlock.Depth depth,
                int knownBits,
                @Nullable String error,
                List<DecodedField> properties,
                List<DecodedField> calls) {
            return new DecodedBlock(
                    actor, block, reliable, className, objectName, depth, knownBits, error, properties, calls);
        }

        DecodedBlock opaque() {
            return decoded(
                    block.payload().isEmpty() ? DecodedBlock.Depth.EXACT : DecodedBlock.Depth.OPAQUE,
                    0,
                    null,
                    List.of(),
                    List.of());
        }

        @Nullable
        Vector spawn() {
            Spawn spawn = actor == null ? null : actor.spawn();
            return spawn == null || spawn.transform() == null
                    ? null
                    : spawn.transform().location();
        }

        boolean justSpawned() {
            return actor != null && arrival.time() - actor.start().time() < JUST_SPAWNED;
        }

        PlainValues plain() {
            return new PlainValues(connection.profile(), connection::nameOf);
        }

        Counts counts() {
            return connection.counts(arrival.direction());
        }
    }

    final SessionListener listener;
    final boolean wanted;

    BlockDecoder(SessionListener listener) {
        this.listener = listener;
        wanted = listener.wantsBlocks();
    }

    /** Whether the counters need this connection's blocks read, even if no listener wants them. */
    abstract boolean counts(Connection connection, Schema schema);

    /** Counts a block, and returns it if it is {@link #wanted}. */
    abstract @Nullable DecodedBlock decode(Place place);

    final void read(
            Connection connection,
            Arrival arrival,
            Schema schema,
            @Nullable Actor actor,
            ContentBlock block,
            long classGuid,
            boolean reliable) {
        if (wanted || counts(connection, schema)) {
            long guid = block.subobject().guid();
            NetObject type = classGuid == 0 ? null : connection.objects().get(classGuid);
            String className =
                    guid == 0 ? (actor == null ? null : actor.className()) : type == null ? null : type.name();
            NetObject object = className != null
                    ? null
                    : connection.objects().get(guid != 0 || actor == null ? guid : actor.namingGuid());
            Place place = new Place(
                    connection,
                    arrival,
                    schema,
                    actor,
                    block,
                    reliable,
                    object == null ? className : schema.classOf(object),
                    object == null ? block.subobject().name() : object.stem());
            DecodedBlock decoded = decode(place);
            if (wanted && decoded != null) {
                listener.block(connection, arrival, decoded);
            }
        }
    }
}
