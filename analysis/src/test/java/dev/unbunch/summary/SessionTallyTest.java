package dev.unbunch.summary;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.bunch.Arrival;
import dev.unbunch.merge.Totals;
import dev.unbunch.net.Direction;
import dev.unbunch.samples.Samples;
import dev.unbunch.session.Damage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SessionTallyTest {
    @Test
    void theSumIsTheSameInWhateverOrderConnectionsEnd() {
        ConnectionSummary connection = Samples.session(Samples.fixture("ue5.5.pcap"))
                .summary()
                .connections()
                .get(0);
        // As doubles, these add up to 0.6 in one order and to a little more in the other.
        List<Double> seconds = List.of(0.1, 0.2, 0.3);
        List<List<Object>> results = new ArrayList<>();
        for (List<Integer> order : List.of(List.of(1, 2, 3), List.of(3, 2, 1))) {
            SessionTally tally = new SessionTally();
            for (int id : order) {
                Totals<String, Summary.ActorGroup> classes = new Totals<>(1, Summary.ActorGroup::plus);
                classes.add("Pawn", new Summary.ActorGroup("Pawn", false, 1, 1, 8, 1, seconds.get(id - 1)));
                List<Summary.TopActor> equals = IntStream.rangeClosed(1, Summary.TOP_ACTORS)
                        .mapToObj(actor -> new Summary.TopActor("s", id, actor, "Pawn", 8, 1, 1))
                        .toList();
                Damage damage =
                        new Damage(new Arrival(Direction.CLIENT_TO_SERVER, 10 - id, 0, 0), "packet", -1, 0, "on " + id);
                tally.add(connection, classes, equals, new FirstDamage(damage, null, null));
            }
            results.add(List.of(
                    tally.classes().get(0).seconds(),
                    tally.topActors().stream()
                            .map(Summary.TopActor::connectionId)
                            .distinct()
                            .toList(),
                    tally.firstDamage().packet().reason()));
        }
        assertEquals(Collections.nCopies(2, List.of(0.6, List.of(1), "on 3")), results);
    }
}
