package dev.unbunch.world;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.net.Datagram;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.ValueType;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.Fallback;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.value.PlainValues;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is named with no schema, against what the game's own schema gives for the same bytes. */
class StockInferenceTest {
    private static final List<String> RELEASES = Release.ALL.stream()
            .map(Release::name)
            .filter(name -> !List.of("4.21", "5.8").contains(name))
            .toList();

    /** Every named value of a session, by where it stands. */
    private static final class Named implements SessionListener {
        final Map<String, String> values = new TreeMap<>();
        final Set<String> names = new TreeSet<>();
        final Map<String, String> ancestors = new TreeMap<>();
        Connection connection;

        Named(List<Datagram> datagrams, Decoding decoding, boolean lookAhead) {
            SessionDecoder decoder = new SessionDecoder(decoding, this);
            if (lookAhead) {
                decoder.allowBatches();
            }
            datagrams.forEach(decoder::accept);
            decoder.finish();
        }

        @Override
        public boolean wantsUpdates() {
            return true;
        }

        @Override
        public void updated(Connection from, ObjectUpdate update) {
            connection = from;
            for (MemberValue member : Stream.concat(
                            update.reading().properties().stream(), update.reading().calls().stream())
                    .toList()) {
                if (member.name() != null) {
                    names.add(member.name());
                    values.put(
                            update.arrival().number() + " " + update.payload().fingerprint() + " "
                                    + member.bits().offsetIn(update.payload()),
                            member.name() + " " + new PlainValues(Long::toString).of(member.value()));
                }
            }
        }

        @Override
        public void actorEnded(Connection from, Actor actor) {
            ancestors.put(String.valueOf(actor.className()), actor.ancestor());
        }

        List<String> fallbacks() {
            return connection.classNotes().fallbacks().stream()
                    .map(Fallback::stockClass)
                    .toList();
        }
    }

    private static Named inferred(List<Datagram> datagrams) {
        return new Named(datagrams, Decoding.of(new ProfileChoice.Infer()), true);
    }

    private static Named truth(StockGame game, String engine) {
        return new Named(
                game.network.tapped,
                new Decoding(new ProfileChoice.Engine(Release.named(engine)), connection -> game.schema),
                true);
    }

    private static void assertNothingWrong(Named truth, Named inferred, String what) {
        assertEquals(
                List.of(),
                inferred.values.entrySet().stream()
                        .filter(value -> !value.getValue().equals(truth.values.get(value.getKey())))
                        .map(value -> value + " for " + truth.values.get(value.getKey()))
                        .limit(3)
                        .toList(),
                what);
    }

    static List<String> releases() {
        return RELEASES;
    }

    @ParameterizedTest
    @MethodSource("releases")
    void aStockGameHasEveryStockMemberNamedAndNoneOfItsOwn(String engine) {
        StockGame game = new StockGame(engine, UnaryOperator.identity(), 0, 0);
        Named inferred = inferred(game.play(60));
        Named truth = truth(game, engine);
        assertNothingWrong(truth, inferred, engine);
        assertEquals(
                List.of("Character", "PlayerController", "PlayerState", "GameState"),
                Stream.of("YardHero", "YardController", "YardState", "YardMatch")
                        .map(inferred.ancestors::get)
                        .toList());
        truth.values.keySet().removeAll(inferred.values.keySet());

        assertEquals(
                Set.of("Health", "ServerWave", "Team"),
                truth.values.values().stream()
                        .map(value -> value.split(" ", -1)[0])
                        .collect(Collectors.toSet()));
        assertEquals(List.of(), inferred.fallbacks());
        assertTrue(
                inferred.connection.tracker().releases().contains(Release.named(engine)), inferred.connection.engine());
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.24", "4.26", "4.27", "5.1", "5.2", "5.3", "5.4", "5.6", "5.7"})
    void theCallsTheRolesAndTheWorldTimeNarrowTheReleaseToOne(String engine) {
        assertEquals(
                engine,
                inferred(new StockGame(engine, UnaryOperator.identity(), 0, 0).play(20))
                        .connection
                        .engine());
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.22", "4.27", "5.2", "5.5", "5.7"})
    void aCharacterWithOnePropertyMoreGetsNoWrongNameOrValue(String engine) {
        int count = StockClasses.of(Release.named(engine))
                .find("Character")
                .properties()
                .size();
        for (int place = 0; place <= count; place++) {
            StockGame game = new StockGame(
                    engine,
                    StockGame.withProperty("Character", place, place % 2 == 0 ? ValueType.BOOL : ValueType.FLOAT),
                    0,
                    0);
            Named inferred = inferred(game.play(45));
            assertNothingWrong(truth(game, engine), inferred, "at " + place);
            assertEquals(
                    List.of("Pawn", List.of("Character")),
                    List.of(inferred.ancestors.get("YardHero"), inferred.fallbacks()),
                    "at " + place);
            assertTrue(
                    inferred.names.containsAll(List.of("RemoteViewPitch", "PlayerNamePrivate", "ServerUpdateCamera")),
                    "each class falls back on its own");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Actor", "Pawn", "Controller", "PlayerController", "PlayerState"})
    void noOtherEditedClassGetsOneEither(String className) {
        int count = StockClasses.of(Release.named("5.5"))
                .find(className)
                .properties()
                .size();
        for (int place = 0; place <= count; place++) {
            StockGame game = new StockGame("5.5", StockGame.withProperty(className, place, ValueType.INT32), 0, 0);
            Named inferred = inferred(game.play(45));
            assertNothingWrong(truth(game, "5.5"), inferred, "at " + place);
        }
    }

    @Test
    void withoutLookingAheadItNamesWhatItCanFromTheSignOn() {
        StockGame game = new StockGame("5.5", UnaryOperator.identity(), 0, 0);
        Named live = new Named(game.play(60), Decoding.of(new ProfileChoice.Infer()), false);
        Named file = inferred(game.network.tapped);
        assertNothingWrong(file, live, "live");
        assertEquals(file.names, live.names);
        assertTrue(
                live.values.size() < file.values.size() && live.values.size() > file.values.size() * 0.9,
                live.values.size() + " of " + file.values.size());
    }

    @Test
    void blocksThatWaitGiveWayBeforeAConnectionDoes() {
        StockGame game = new StockGame("5.5", UnaryOperator.identity(), 0, 0);
        List<Datagram> datagrams = game.play(30);
        // With the schema and the release given, nothing waits.
        Decoding known = new Decoding(new ProfileChoice.Engine(Release.named("5.5")), connection -> game.schema);
        Set<Boolean> outcomes = new TreeSet<>();
        for (int budget = 2000; budget < 20_000; budget += 500) {
            boolean ended = endsEarly(datagrams, known.withMemoryBudget(budget));
            assertEquals(
                    ended,
                    endsEarly(datagrams, Decoding.of(new ProfileChoice.Infer()).withMemoryBudget(budget)),
                    budget + " bytes");
            outcomes.add(ended);
        }
        assertEquals(Set.of(false, true), outcomes);
    }

    private static boolean endsEarly(List<Datagram> datagrams, Decoding decoding) {
        SessionDecoder decoder = new SessionDecoder(decoding, SessionListener.NONE);
        datagrams.forEach(decoder::accept);
        decoder.finish();
        return decoder.evictedConnections() > 0;
    }

    @Test
    void anExportInAPacketThatAwaitsItsVerdictMayExist() {
        // With none of the client's later packets, nothing ever says whether the missing one arrived.
        StockGame game = new StockGame("5.5", UnaryOperator.identity(), 0, 0);
        List<Datagram> whole = game.playWithUnexportedBase(60);

        for (boolean gap : List.of(false, true)) {
            Named inferred = inferred(whole.stream()
                    .filter(datagram -> datagram.number() < 12
                            || (datagram.source().equals(VirtualNetwork.SERVER)
                                    && !(gap && datagram.number() >= 20 && datagram.number() < 24)))
                    .toList());
            assertEquals(gap ? List.of() : List.of("Character"), inferred.fallbacks());
        }
    }

    @Test
    void lossAndHolesInTheCaptureContradictNothing() {
        StockGame game = new StockGame("5.5", UnaryOperator.identity(), 0, 15);
        Random random = new Random(5);
        Named inferred = inferred(game.play(300).stream()
                .filter(datagram -> datagram.number() < 40 || random.nextInt(10) > 0)
                .toList());
        assertNothingWrong(truth(game, "5.5"), inferred, "lossy");
        assertEquals(
                List.of("Character", List.of()), List.of(inferred.ancestors.get("YardHero"), inferred.fallbacks()));
    }

    /** With no listener for values, a block that has waited is counted as it was foreseen, and not read again. */
    @ParameterizedTest
    @ValueSource(strings = {"4.22", "4.27", "5.5"})
    void theCountsAreTheSameWhetherOrNotValuesAreAskedFor(String engine) {
        Random random = new Random(23);
        for (String edited : List.of("none", "Actor", "Pawn", "Character", "PlayerController", "PlayerState")) {
            List<Datagram> whole =
                    new StockGame(engine, StockGame.withProperty(edited, 1, ValueType.INT32), 0, 5).play(60);
            for (int dropped : List.of(0, 10, 40)) {
                List<Datagram> captured = whole.stream()
                        .filter(datagram -> random.nextInt(100) >= dropped)
                        .toList();
                assertEquals(counts(captured, true), counts(captured, false), edited + ", " + dropped + "% dropped");
            }
        }
    }

    private static Map<Counter, Long> counts(List<Datagram> datagrams, boolean values) {
        Map<Counter, Long> counts = new TreeMap<>();
        SessionDecoder decoder = new SessionDecoder(Decoding.of(new ProfileChoice.Infer()), new SessionListener() {
            @Override
            public boolean wantsUpdates() {
                return values;
            }

            @Override
            public void connectionEnded(Connection connection) {
                Stream.of(Counter.values())
                        .forEach(counter -> counts.merge(counter, connection.total(counter), Long::sum));
            }
        });
        decoder.allowBatches();
        datagrams.forEach(decoder::accept);
        decoder.finish();
        assertTrue(counts.get(Counter.PAYLOAD_BITS) > 0);
        return counts;
    }
}
