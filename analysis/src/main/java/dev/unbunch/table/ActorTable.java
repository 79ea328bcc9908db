package dev.unbunch.table;

import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.session.Actor;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** The table of the actors' lives. {@link Tables#ALL} lists it with the rest. */
final class ActorTable {
    static final Table<ActorLedger.Life> TABLE = new Table<>(
            "actors",
            "One row each time an actor channel opens. An actor that wakes or becomes relevant again gets a new row.",
            ActorTable::actors);

    private ActorTable() {}

    private static void actors(Columns<ActorLedger.Life> table) {
        table.integer(
                        "actor_id",
                        "Counts the connection's actors from 1, in order of opening.",
                        row -> row.item().actor().id())
                .wide(
                        "guid",
                        "The actor's NetGUID, or under Iris its handle.",
                        row -> guid(row, row.item().actor()))
                .integer(
                        "channel",
                        "The channel index, which is reused after a close; null under Iris.",
                        row -> row.item().actor().channel() == Actor.NO_CHANNEL
                                ? row.none()
                                : row.item().actor().channel())
                .text(
                        "class_name",
                        "Its class. That of an actor placed in the level is never sent, and is known only from a project or a schema.",
                        row -> row.item().actor().className())
                .text(
                        "path",
                        "A placed actor's own path, or a spawned actor's archetype's.",
                        row -> row.connection()
                                .objects()
                                .path(row.item().actor().namingGuid()))
                .bool(
                        "dynamic",
                        "It was spawned, not placed in the level.",
                        row -> ObjectRef.isDynamic(guid(row, row.item().actor())))
                .bool(
                        "opening_seen",
                        "False if the capture lacks the opening bunch. The actor is then unknown, unless a rotated capture file (`--ring-size`) carried it over.",
                        row -> row.item().actor().wasOpeningSeen())
                .real(
                        "x",
                        "Where it spawned.",
                        row -> transform(row, at -> at.location().x()))
                .real(
                        "y",
                        "Where it spawned.",
                        row -> transform(row, at -> at.location().y()))
                .real(
                        "z",
                        "Where it spawned.",
                        row -> transform(row, at -> at.location().z()))
                .real(
                        "pitch",
                        "Its rotation at the spawn, in degrees.",
                        row -> transform(row, at -> at.rotation().pitch()))
                .real(
                        "yaw",
                        "Its rotation at the spawn, in degrees.",
                        row -> transform(row, at -> at.rotation().yaw()))
                .real(
                        "roll",
                        "Its rotation at the spawn, in degrees.",
                        row -> transform(row, at -> at.rotation().roll()))
                .real("close_time", "Seconds from the session's start to its close.", row -> {
                    Arrival close = row.item().actor().closedAt();
                    return close == null ? row.none() : row.session().seconds(close.time());
                })
                .wide("close_packet_number", "The packet that closed it.", row -> {
                    Arrival close = row.item().actor().closedAt();
                    return close == null ? row.none() : close.number();
                })
                .text(
                        "close_reason",
                        "`Destroyed`, `Dormancy`, `LevelUnloaded`, `Relevancy` or `TearOff`; null if no close was seen.",
                        row -> row.item().actor().closeReason())
                .wide(
                        "bunches",
                        "Whole bunches in both directions, each counted once.",
                        row -> row.item().actor().bunches())
                .wide(
                        "bits",
                        "Their payload, without exports.",
                        row -> row.item().actor().bits())
                .wide(
                        "updates",
                        "The server's bunches that held something, the opening included.",
                        row -> row.item().actor().updates())
                .real(
                        "open_seconds",
                        "How long the channel was open.",
                        row -> row.item().open())
                .real(
                        "updates_per_second",
                        "While it was open.",
                        row -> row.item().open() > 0
                                ? row.item().actor().updates() / row.item().open()
                                : row.none())
                .real(
                        "mean_gap",
                        "Seconds between two updates.",
                        row -> gap(
                                row,
                                actor -> (actor.lastUpdate() - actor.start().time()) / (actor.allUpdates() - 1)))
                .real("max_gap", "The longest of those.", row -> gap(row, Actor::longestGap))
                .real(
                        "dormant_seconds",
                        "How long it stayed dormant after this close.",
                        row -> row.item().dormant())
                .text(
                        "ancestor",
                        "The nearest of the engine's own classes that the bytes or a schema show it to descend from.",
                        row -> row.item().actor().ancestor())
                .wide(
                        "c2s_bits",
                        "The part of `bits` that the client sent.",
                        row -> row.item().actor().clientBits())
                .text(
                        "protocol_id",
                        "Under Iris, a hash of its class's replicated layout, in hex. It groups the actors whose path the capture lacks.",
                        row -> row.item().actor().protocolId());
    }

    private static double gap(Row<ActorLedger.Life> row, ToLongFunction<Actor> nanos) {
        Actor actor = row.item().actor();
        return actor.allUpdates() < 2 ? row.none() : nanos.applyAsLong(actor) / 1e9;
    }

    /** Makes the cell null if the actor's opening was not seen. */
    static long guid(Row<?> row, Actor actor) {
        Spawn spawn = actor.spawn();
        return spawn == null ? row.none() : spawn.actor();
    }

    private static double transform(Row<ActorLedger.Life> row, ToDoubleFunction<Spawn.Transform> field) {
        Spawn spawn = row.item().actor().spawn();
        return spawn == null || spawn.transform() == null ? row.none() : field.applyAsDouble(spawn.transform());
    }
}
