package dev.unbunch.route;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bunch.CloseReason;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.Counter;
import dev.unbunch.testing.Match;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecondTapTest {
    private static final long MILLI = 1_000_000;
    private static final List<Datagram> CLEAN = play(new Match(Profile.engine("5.5")), 300);

    private static List<Datagram> play(Match match, int ticks) {
        return match.join("Tester").play(ticks).send(Match.UP, Match.close(0, CloseReason.DESTROYED)).datagrams;
    }

    private static List<Datagram> repeated(long millis, Predicate<Datagram> which) {
        return Stream.concat(
                        CLEAN.stream(), CLEAN.stream().filter(which).map(one -> RouteClock.shift(one, millis * MILLI)))
                .sorted(Comparator.comparingLong(Datagram::time))
                .toList();
    }

    private static List<Datagram> appended(List<Datagram> first, List<Datagram> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static void assertCountsOnce(List<Datagram> tapped, long millis) {
        Observed clean = Observed.of(CLEAN);
        Observed observed = Observed.of(tapped);
        assertEquals(clean.totals(), observed.totals());
        assertEquals(clean.endTime(), observed.endTime());
        assertEquals(tapped.size() - CLEAN.size(), observed.first().tapFaults().copies());
        assertEquals(millis * MILLI, observed.first().tapFaults().meanOffset().orElseThrow());
    }

    @ParameterizedTest
    @ValueSource(longs = {5, 25, 50, 300, 2000, 9000})
    void everyCopyIsLeftOutAtAnyOffset(long millis) {
        assertCountsOnce(repeated(millis, one -> true), millis);
    }

    @ParameterizedTest
    @EnumSource(Direction.class)
    void aTapMaySeeOneDirection(Direction direction) {
        assertCountsOnce(repeated(5, one -> one.direction(Match.SERVER) == direction), 5);
    }

    @Test
    void aTapMayDropPackets() {
        assertCountsOnce(repeated(5, one -> one.number() % 9 != 3), 5);
    }

    @ParameterizedTest
    @ValueSource(longs = {3, 200, 2000})
    void theNetworksDuplicatesStay(long millis) {
        Random random = new Random(millis);
        List<Datagram> duplicated = repeated(millis, one -> one.number() > 4 && random.nextInt(4) == 0);
        Observed observed = Observed.of(duplicated);
        assertEquals(0, observed.first().tapFaults().copies());
        assertEquals(duplicated.size() - CLEAN.size(), observed.first().total(Counter.DUPLICATE_PACKETS));
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "0, 2", "100, 3", "100, 4", "100, 5", "100, 6", "100, 7"})
    void aHostMayLogEachPacketAnotherNumberOfTimes(int first, long seed) {
        Random random = new Random(seed);
        List<Datagram> clean = CLEAN.subList(first, CLEAN.size());
        List<Datagram> logged = clean.stream()
                .flatMap(one ->
                        LongStream.range(0, 2 + random.nextInt(4)).mapToObj(copy -> RouteClock.shift(one, copy * 3000)))
                .toList();
        assertEquals(Observed.of(clean).totals(), Observed.of(logged).totals());
    }

    @Test
    void aShortFileAppendedToItsTwinCountsOnce() {
        assertCountsOnce(appended(CLEAN, CLEAN), 0);
    }

    @Test
    void aLongFileAppendedToItsTwinIsNamed() {
        List<Datagram> match = play(new Match(Profile.engine("5.5")), 700);
        Observed observed = Observed.of(appended(match, match));
        assertEquals(
                List.of(0, 1),
                observed.connections().stream()
                        .map(one -> one.tapFaults().repeatOf())
                        .toList());
    }

    @Test
    void theNextConnectionKeepsAnInitialThatIsTheSameAsTheLast() {
        Match match = new Match(Profile.engine("4.27"));
        List<Datagram> first = play(match, 40);
        Match next = new Match(match.profile, 9000, 3000);
        next.time = match.time;
        List<Datagram> second = play(next, 40);
        assertEquals(first.get(0).payload(), second.get(0).payload());
        Observed observed = Observed.of(appended(first, second));
        assertEquals(
                List.of(4L, 4L),
                observed.connections().stream()
                        .map(one -> one.total(Counter.HANDSHAKE_PACKETS))
                        .toList());
        assertTrue(
                observed.connections().stream().allMatch(one -> one.tapFaults().repeatOf() == 0));
    }
}
