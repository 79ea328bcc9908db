package dev.unbunch.route;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.net.Datagram;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.TapFaults;
import dev.unbunch.testing.Match;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClockStepsTest {
    private static final long SECOND = 1_000_000_000L;

    @ParameterizedTest
    @ValueSource(longs = {-2, -86_400, 1_700_000_000})
    void aStepInTheHandshakeIsUndoneWhereItHappened(long seconds) {
        List<Datagram> clean = new Match(Profile.engine("5.5")).standard().datagrams;
        for (int packet = 2; packet <= 4; packet++) {
            List<Datagram> stepped = new ArrayList<>(clean);
            stepped.subList(packet - 1, stepped.size()).replaceAll(one -> RouteClock.shift(one, seconds * SECOND));
            Observed observed = Observed.of(stepped);
            assertEquals(
                    List.of((long) packet),
                    observed.first().tapFaults().steps().stream()
                            .map(TapFaults.ClockStep::packet)
                            .toList());
            assertEquals(0, (double) (observed.endTime() - Observed.of(clean).endTime()) / SECOND, 0.02);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 6})
    void aStepOfAnHourAtASendersFirstDataPacketDoesNotSplitTheConnection(int packet) {
        List<Datagram> clean = new Match(Profile.engine("5.5")).standard().datagrams;
        List<Datagram> stepped = new ArrayList<>(clean);
        stepped.subList(packet - 1, stepped.size()).replaceAll(one -> RouteClock.shift(one, 3600 * SECOND));

        Observed observed = Observed.of(stepped);

        assertEquals(Observed.of(clean).totals(), observed.totals());
        assertEquals(packet, observed.first().tapFaults().steps().get(0).packet());
    }
}
