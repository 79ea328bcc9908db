package dev.unbunch.session;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.NetObject;
import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.schema.PlainValues;
import dev.unbunch.schema.Schema;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds out whose each content block is, and has it decoded in the form that its connection uses. */
abstract sealed class BlockDecoder implements SessionListener permits WireBlocks, RecordedBlocks {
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
    private final Function<Connection, Schema> schemas;

    BlockDecoder(Function<Connection, Schema> schemas, SessionListener listener) {
        this.schemas = schemas;
        this.listener = listener;
        wanted = listener.wantsBlocks();
    }

    /** Whether the counters need this connection's blocks read, even if no listener wants them. */
    abstract boolean counts(Connection connection, Schema schema);

    /** Counts a block, and returns it if it is {@link #wanted}. */
    abstract @Nullable DecodedBlock decode(Place place);

    @Override
    public final void actorOpened(Connection connection, Actor actor) {
        if (wanted) {
            connection.noteSpawned(actor);
        }
    }

    @Override
    public final void actorBunch(
            Connection connection, Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        Schema schema = schemas.apply(connection);
        if (content == null || !reads(connection, arrival) || !(wanted || counts(connection, schema))) {
            return;
        }
        for (ContentBlock block : content.blocks()) {
            long guid = block.subobject().guid();
            long classGuid = actor == null ? block.classGuid() : actor.classOf(block);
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
                    bunch.isReliable(),
                    object == null ? className : schema.classOf(object),
                    object == null ? block.subobject().name() : object.stem());
            DecodedBlock decoded = decode(place);
            if (wanted && decoded != null) {
                listener.block(connection, arrival, decoded);
            }
        }
    }

    /** A recording in the engine's form keeps the client's side as it was on the wire. */
    private boolean reads(Connection connection, Arrival arrival) {
        DemoHeader recording = connection.recording();
        return (recording != null
                        && !recording.isWireForm()
                        && arrival.direction().fromServer())
                == (this instanceof RecordedBlocks);
    }
}
