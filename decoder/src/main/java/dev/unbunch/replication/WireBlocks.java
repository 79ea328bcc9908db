package dev.unbunch.replication;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidMap;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.ChannelTable;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.movement.MoveFinder;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Gate;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.Damage;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.Fault;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.stock.ClassInference;
import dev.unbunch.stock.Docket;
import dev.unbunch.stock.GameClass;
import dev.unbunch.stock.SeenBlock;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads one connection's content blocks as they are on the wire: by the schema, or else by the stock class that each of
 * the game's classes is found to descend from. While a class is on trial its blocks may wait for the verdict.
 */
final class WireBlocks implements BlockReader {
    private static final int MAX_CLASSES = 1 << 12;

    /** A sign mostly comes within a tick, and a resent one within a second or two. */
    private static final long TRIAL_TIME = 5_000_000_000L;

    /** Roughly the bytes that a class keeps for good. */
    private static final int CLASS_BYTES = 400;

    /** An ordinary game has this many. Like the rest of a connection's fixed state, they are no reason to end it. */
    private static final int ORDINARY_CLASSES = 80;

    /** Roughly the bytes that a block keeps beside its payload while it waits. */
    private static final int BLOCK_BYTES = 250;

    private static final int MAX_KEPT_BYTES = 1 << 20;

    /** An open actor's class, and those of its subobjects that have no name at all. */
    private static final class Opened {
        final GameClass type;

        @Nullable
        GuidMap<GameClass> nameless;

        /** The subobject that was last updated, and its class. */
        @Nullable
        ReplicatedObject subobject;

        @Nullable
        GameClass subobjectType;

        Opened(GameClass type) {
            this.type = type;
        }
    }

    private final Connection connection;

    private final ClassSources sources;
    private final BlockEvents events;
    private final ClassInference inference;

    /** Null where the server's answers are in another form, and so are read elsewhere. */
    private final @Nullable MoveFinder moves;

    private Schema latestSchema = Schema.EMPTY;
    private final Map<String, GameClass> actorClasses = new HashMap<>();
    private final Map<String, GameClass> subobjectClasses = new HashMap<>();
    /** By the index of each open actor's channel. */
    private final ChannelTable<Opened> actors = new ChannelTable<>();

    /** Oldest first. */
    private final Set<GameClass> onTrial = new LinkedHashSet<>();

    private final Opened nobody;
    private long firstDue = Long.MAX_VALUE;
    private int keptBytes;
    private int classes;

    WireBlocks(ReplicationLink link, ClassSources sources, BlockEvents events, @Nullable MoveFinder moves) {
        this.moves = moves;
        this.sources = sources;
        this.events = events;
        connection = link.connection();
        // A gap in the packets counts at once. The client's verdict on it may be long in coming.
        Counts fromServer = connection.counts(Direction.SERVER_TO_CLIENT);
        inference = new ClassInference(
                connection, sources.candidates, () -> link.holes() + fromServer.get(Counter.UNEXPLAINED_PACKETS) > 0);
        nobody = new Opened(inference.newClass(new ReplicatedObject(null, 0, null, null, null), false));
    }

    long weight() {
        return (long) Math.max(0, classes - ORDINARY_CLASSES) * CLASS_BYTES
                + keptBytes
                + (moves == null ? 0 : moves.weight());
    }

    @Override
    public void opened(ReplicatedObject object, boolean controller, Schema schema) {
        inference.useSchema(schema);
        Actor actor = requireNonNull(object.actor());
        String label = object.label();
        // Actors with no name at all have nothing in common to infer.
        GameClass type = label == null ? inference.newClass(object, true) : named(actorClasses, label, object, true);
        actors.put(actor.channel(), new Opened(type));
        Spawn spawn = actor.spawn();
        if (spawn != null) {
            inference.opened(spawn.actor(), type, controller);
            String className = actor.className();
            if (schema.imported()
                    && ObjectRef.isDynamic(spawn.actor())
                    && !type.isDeclared()
                    && className != null
                    && StockClasses.newest().find(className) == null
                    && !String.valueOf(connection.objects().path(actor.namingGuid()))
                            .startsWith("/Script/Engine.")) {
                connection.classNotes().noteUndeclared(className);
            }
        }
    }

    @Override
    public void closed(Actor actor) {
        GameClass type = requireNonNull(actors.remove(actor.channel())).type;
        Spawn spawn = actor.spawn();
        if (spawn != null) {
            inference.review(type);
            actor.noteAncestor(type.ancestor());
            inference.closed(spawn.actor(), type);
        }
    }

    private GameClass named(Map<String, GameClass> known, String label, ReplicatedObject object, boolean isActor) {
        String key = Objects.requireNonNullElse(object.declaration(), label);
        GameClass type = known.get(key);
        if (type == null) {
            type = create(object, isActor);
            if (classes < MAX_CLASSES) {
                known.put(key, type);
            }
        }
        return type;
    }

    private GameClass create(ReplicatedObject object, boolean isActor) {
        classes = Math.min(MAX_CLASSES, classes + 1);
        return inference.newClass(object, isActor);
    }

    /** Null if the connection has shown more classes than are followed. */
    @SuppressWarnings("ReferenceEquality") // A channel gives the same instance for as long as its names hold.
    private @Nullable GameClass classOf(SeenBlock seen) {
        Actor actor = seen.object.actor();
        Opened owner = actor == null ? nobody : requireNonNull(actors.get(actor.channel()));
        if (seen.block.target() == ContentBlock.Target.ACTOR) {
            return owner.type;
        } else if (owner.subobject != seen.object) {
            owner.subobject = seen.object;
            owner.subobjectType = subobjectClass(owner, seen.object);
        }
        return owner.subobjectType;
    }

    private @Nullable GameClass subobjectClass(Opened owner, ReplicatedObject object) {
        String name = object.objectName();
        if (object.className() != null) {
            return named(subobjectClasses, object.className(), object, false);
        } else if (classes >= MAX_CLASSES) {
            return null;
        } else if (name != null) {
            GameClass type = owner.type.component(name);
            if (type == null) {
                type = create(object, false);
                owner.type.addComponent(name, type);
            }
            return type;
        }
        owner.nameless = owner.nameless == null ? new GuidMap<>() : owner.nameless;
        GameClass type = owner.nameless.get(object.subobject());
        if (type == null) {
            type = create(object, false);
            owner.nameless.put(object.subobject(), type);
        }
        return type;
    }

    @Override
    public void read(SeenBlock seen, Schema schema) {
        if (seen.arrival.time() > firstDue || keptBytes > MAX_KEPT_BYTES) {
            endTrials(seen.arrival.time());
        }
        latestSchema = schema;
        inference.useSchema(schema);
        GameClass type = connection.profile().has(Gate.SCRAMBLED_BLOCKS) ? null : classOf(seen);
        if (type == null) {
            report(seen, null, null);
            return;
        }
        if (!seen.block.payload().isEmpty()) {
            inference.observe(type, seen);
        }
        if (!type.isOnTrial()) {
            decode(type, seen);
            type.letGo();
            return;
        }
        Docket docket = docketOf(type, seen);
        boolean waits = waits();
        if (!waits) {
            decode(type, seen);
        }
        docket.keep(seen, waits && !events.areWanted() ? foresee(type, seen) : null);
        type.letGo();
        if (type.hasEnoughEvidence(waits ? docket.blocks() : docket.evidence())) {
            endTrial(type);
        }
    }

    /** Whether the blocks of a class on trial wait for its verdict. */
    private boolean waits() {
        return sources.looksAhead() && !events.areDueAtOnce();
    }

    /** What a block that waits will add to the counts, unless its class turns out otherwise. Null if it must be read again. */
    private Docket.@Nullable Outcome foresee(GameClass type, SeenBlock seen) {
        BlockReading read = seen.block.payload().isEmpty() ? null : inference.foresee(type, seen);
        BlockReading reading = read == null ? null : believed(seen, type, read);
        return reading == null
                        || MoveFinder.mayHoldMoves(seen.block, seen.reliable, reading.fields(), latestSchema.moves())
                ? null
                : new Docket.Outcome(
                        inference.revision(type),
                        WireReadings.readBits(reading),
                        WireReadings.propertyUpdates(reading));
    }

    private Docket docketOf(GameClass type, SeenBlock seen) {
        Docket docket = type.docket;
        if (docket == null) {
            docket = new Docket(seen.arrival.time());
            type.docket = docket;
            onTrial.add(type);
            firstDue = Math.min(firstDue, docket.since + TRIAL_TIME);
        }
        int bytes = BLOCK_BYTES + seen.block.payload().byteLength();
        docket.bytes += bytes;
        keptBytes += bytes;
        return docket;
    }

    /** Ends the trials that have had their time, and the oldest others if too much is kept. */
    private void endTrials(long now) {
        firstDue = Long.MAX_VALUE;
        while (!onTrial.isEmpty()) {
            GameClass oldest = onTrial.iterator().next();
            long since = requireNonNull(oldest.docket).since;
            if (now - TRIAL_TIME <= since && keptBytes <= MAX_KEPT_BYTES) {
                firstDue = since + TRIAL_TIME;
                return;
            }
            endTrial(oldest);
        }
    }

    /** Reports every block that waits. */
    void flush() {
        endTrials(Long.MAX_VALUE);
    }

    void finish() {
        flush();
        if (moves != null) {
            moves.finish(latestSchema.moves());
        }
    }

    private void endTrial(GameClass type) {
        Docket docket = requireNonNull(type.docket);
        onTrial.remove(type);
        keptBytes -= docket.bytes;
        inference.review(type);
        if (waits()) {
            docket.release(new Docket.Verdicts() {
                @Override
                public long revision() {
                    inference.review(type);
                    return inference.revision(type);
                }

                @Override
                public void count(Direction direction, long time, int payloadBits, Docket.Outcome outcome) {
                    WireBlocks.count(
                            connection.counts(direction, time),
                            type,
                            payloadBits,
                            outcome.readBits(),
                            outcome.propertyUpdates());
                }

                @Override
                public void read(SeenBlock seen) {
                    decode(type, seen);
                }
            });
        }
        type.endTrial();
    }

    private void decode(GameClass type, SeenBlock seen) {
        try {
            report(seen, type, seen.block.payload().isEmpty() ? null : inference.read(type, seen));
        } catch (WireException e) {
            Counts counts = connection.counts(seen.arrival);
            count(counts, type, seen.block.payload().length(), 0, 0);
            counts.increment(Counter.UNFIT_BLOCKS);
            connection.noteUnfit(new Damage(
                    seen.arrival,
                    new Fault.Unfit(requireNonNull(seen.object.className())),
                    -1,
                    e.bitOffset(),
                    e.reason()));
            findMoves(seen, BlockReading.NO_FIELDS);
            tell(
                    seen,
                    type,
                    new ObjectUpdate.Reading(
                            DecodedBlock.Depth.UNFIT, e.bitOffset(), 0, -1, e.reason(), List.of(), List.of()));
        }
    }

    private static void count(Counts counts, @Nullable GameClass type, int payloadBits, int readBits, int updates) {
        counts.add(Counter.PAYLOAD_BITS, payloadBits);
        counts.add(Counter.STOCK_BLOCKS, payloadBits == 0 || (type != null && type.isDeclared()) ? 0 : 1);
        counts.add(Counter.READ_BITS, readBits);
        counts.add(Counter.EXACT_BLOCKS, readBits == payloadBits ? 1 : 0);
        counts.add(Counter.PROPERTY_UPDATES, updates);
    }

    private void report(SeenBlock seen, @Nullable GameClass type, @Nullable BlockReading read) {
        Counts counts = connection.counts(seen.arrival);
        int payloadBits = seen.block.payload().length();
        if (read == null || type == null) {
            count(counts, type, payloadBits, 0, 0);
            findMoves(seen, BlockReading.NO_FIELDS);
            tell(seen, type, payloadBits == 0 ? ObjectUpdate.Reading.EMPTY : ObjectUpdate.Reading.OPAQUE);
            return;
        }
        BlockReading reading = believed(seen, type, read);
        findMoves(seen, reading.fields());
        int readBits = WireReadings.readBits(reading);
        count(counts, type, payloadBits, readBits, WireReadings.propertyUpdates(reading));
        if (events.areWanted()) {
            tell(seen, type, WireReadings.describe(reading, readBits, type));
        }
    }

    private static BlockReading believed(SeenBlock seen, GameClass type, BlockReading read) {
        if (read.properties().length == 0) {
            return read;
        }
        Actor actor = seen.object.actor();
        boolean classless = actor == null || actor.spawn() == null;
        return WireReadings.believed(classless && type.guessesMovement() ? WireReadings.beforeMovement(read) : read);
    }

    private void findMoves(SeenBlock seen, BlockReading.FieldValue[] fields) {
        if (moves != null) {
            moves.block(seen.arrival, seen.object, seen.block, seen.reliable, fields, latestSchema.moves());
        }
    }

    private void tell(SeenBlock seen, @Nullable GameClass type, ObjectUpdate.Reading reading) {
        if (events.areWanted()) {
            int first = connection.profile().has(Gate.SCRAMBLED_BLOCKS) ? 0 : seen.firstNumber();
            events.report(
                    seen,
                    seen.object.descendingFrom(type == null ? null : type.ancestor()),
                    first == 0 ? -1 : first,
                    reading);
        }
    }
}
