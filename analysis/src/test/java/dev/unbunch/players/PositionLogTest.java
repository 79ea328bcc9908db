package dev.unbunch.players;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.samples.Samples;
import dev.unbunch.schema.Movement;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplayDecoder;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.session.SessionListener;
import dev.unbunch.testing.Match;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PositionLogTest {
    private static final long STATE = 2;
    private static final long PAWN = 4;
    private static final Bits NO_BITS = new BitWriter().toBits();

    private static Connection connection;

    private final List<Position> positions = new ArrayList<>();
    private final PositionLog log = new PositionLog(positions::add);
    private final Roster roster = log.roster();
    private int actors;
    private long now;

    /** Any connection will do: it is asked only for its profile and its time. */
    @BeforeAll
    static void connect() throws IOException {
        try (ReplayReader reader =
                new ReplayReader(Files.newInputStream(Samples.fixture("recording-v1.replay")), "sample")) {
            new ReplayDecoder(reader, Samples.INFER, new SessionListener() {
                        @Override
                        public void connectionStarted(Connection started) {
                            connection = started;
                        }
                    })
                    .step();
        }
    }

    /** Each event comes a tenth of a second after the last. */
    private Arrival next() {
        now += Samples.SECOND / 10;
        return new Arrival(Match.DOWN, now, connection.startTime() + now, 0);
    }

    private ReplicatedObject open(String ancestor, long guid, double x) {
        Spawn spawn = new Spawn(guid, 1001, 0, Spawn.Transform.at(new Vector(x, 0, 0)));
        Actor actor = new Actor(++actors, actors, next(), true, spawn, "Thing_C");
        roster.actorOpened(connection, actor);
        return new ReplicatedObject(actor, 0, "Thing_C", null, ancestor);
    }

    private void close(ReplicatedObject object, CloseReason reason) {
        object.actor().close(next(), reason);
        roster.actorEnded(connection, object.actor());
    }

    private ObjectUpdate set(ReplicatedObject object, MemberValue... properties) {
        ObjectUpdate.Reading reading =
                new ObjectUpdate.Reading(DecodedBlock.Depth.EXACT, 0, 0, -1, null, List.of(properties), List.of());
        ObjectUpdate update = new ObjectUpdate(next(), object, false, false, NO_BITS, true, 1, reading);
        roster.updated(connection, update);
        return update;
    }

    private static MemberValue member(String name, Value value) {
        return new MemberValue(1, name, null, NO_BITS, value, false, false);
    }

    private static MemberValue name(String name) {
        return member("PlayerNamePrivate", new Value.Text(name));
    }

    private static MemberValue ref(String name, long guid) {
        return member(name, Value.Reference.to(guid));
    }

    private static MemberValue at(double x) {
        return at(x, Movement.Precision.CHARACTER);
    }

    private static MemberValue at(double x, Movement.Precision precision) {
        Movement movement = Movement.of(new Vector(x, 0, 0), new Rotator(0, -90, 0), Vector.ZERO);
        BitWriter out = new BitWriter();
        movement.write(out, precision, connection.profile());
        return new MemberValue(1, "ReplicatedMovement", null, out.toBits(), new Value.Move(movement), false, false);
    }

    private void share(ObjectUpdate update, Bits parameter) {
        roster.called(connection, update, member("FastSharedReplication", Struct.of(new Value.Raw(parameter))));
    }

    private ReplicatedObject ambersPawn() {
        set(open("PlayerState", STATE, 0), name("Amber"));
        ReplicatedObject pawn = open("Character", PAWN, 0);
        set(pawn, at(10), ref("PlayerState", STATE));
        return pawn;
    }

    private void assertTrail(String... expected) {
        log.finish();
        assertEquals(
                List.of(expected),
                positions.stream()
                        .sorted(Comparator.comparingLong(
                                position -> position.arrival().time()))
                        .map(position -> position.player() + " "
                                + Math.round(position.location().x()))
                        .toList());
    }

    @Test
    void aNameThatComesLateIsGivenToTheSpawnAndWhatFollowed() {
        ReplicatedObject pawn = open("Character", PAWN, 5);
        set(pawn, at(10));
        set(pawn, ref("PlayerState", STATE), at(20));
        now += 5 * Samples.SECOND;
        set(open("PlayerState", STATE, 0), name("Amber"));
        assertTrail("Amber 5", "Amber 10", "Amber 20");
        assertEquals(270, positions.get(1).yaw());
    }

    @Test
    void aVehicleIsNobodysUntilItIsTaken() {
        set(open("PlayerState", STATE, 0), name("Amber"));
        ReplicatedObject vehicle = open("Pawn", PAWN, 5);
        now += 5 * Samples.SECOND;
        set(vehicle, ref("PlayerState", STATE), at(20));
        assertTrail("null 5", "Amber 20");
    }

    @Test
    void aRespawnLeavesTheCorpseToNobody() {
        set(ambersPawn(), ref("PlayerState", 0), at(20));
        set(open("Character", 6, 500), ref("PlayerState", STATE));
        assertTrail("Amber 10", "null 20", "Amber 500");
    }

    @Test
    void aPlayerStateThatOpensAgainUnderAnotherNameIsOnePlayer() {
        ReplicatedObject pawn = ambersPawn();
        set(open("PlayerState", STATE, 0), name("Basil"), member("bIsABot", new Value.Bool(true)));
        set(pawn, at(20));
        assertTrail("Amber 10", "Basil 20");
        assertEquals(
                List.of("1 Basil true"),
                roster.players().stream()
                        .map(player -> player.actor().id() + " " + player.name() + " " + player.isBot())
                        .toList());
    }

    @Test
    void aPawnKeepsItsPlayerThroughDormancyOnly() {
        close(ambersPawn(), CloseReason.DORMANCY);
        close(open("Character", PAWN, 20), CloseReason.RELEVANCY);
        open("Character", PAWN, 30);
        assertTrail("Amber 10", "Amber 20", "null 30");
    }

    @Test
    void aControllerNamesThePlayerOfItsPawnAndIsNoPawnItself() {
        set(open("PlayerState", STATE, 0), name("Amber"));
        set(open("PlayerController", 8, 1), ref("PlayerState", STATE), ref("Pawn", PAWN));
        open("Actor", PAWN, 20);
        assertTrail("null 1", "Amber 20");
    }

    @Test
    void anUpdateThatIsReportedAfterItsActorsEndStillCounts() {
        set(open("PlayerState", STATE, 0), name("Amber"));
        ReplicatedObject pawn = open("Character", PAWN, 5);
        close(pawn, CloseReason.DESTROYED);
        set(pawn, ref("PlayerState", STATE), at(10));
        assertTrail("Amber 5", "Amber 10");
    }

    @Test
    void whatIsAttachedOrRelativeIsNoPosition() {
        ReplicatedObject pawn = ambersPawn();
        set(pawn, member("ReplicatedBasedMovement.Location", new Value.Point(Vector.ONE)));
        set(pawn, at(20), ref("AttachmentReplication.AttachParent", 12));
        assertNull(roster.locationOf(PAWN));
        set(pawn, at(30), ref("AttachParent", 0));
        assertTrail("Amber 10", "Amber 30");
    }

    @Test
    void aSharedMovementCountsIfItIsNewAndWithinReach() {
        ReplicatedObject pawn = ambersPawn();
        share(set(pawn), at(20).bits());
        share(set(pawn), at(90_000).bits());
        share(set(pawn), NO_BITS);
        share(set(pawn, at(40)), at(30).bits());
        set(pawn, at(50, Movement.Precision.DEFAULT));
        share(set(pawn), at(60, Movement.Precision.DEFAULT).bits());
        assertTrail("Amber 10", "Amber 20", "Amber 40", "Amber 50");
    }
}
