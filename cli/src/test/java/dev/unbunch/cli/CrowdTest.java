package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.arena.Scenario;
import dev.unbunch.session.Overflow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Batches and overflow change the order of the work, and never its result. */
class CrowdTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {300, Overflow.CONNECTIONS + 1500})
    void everyClientOfACrowdIsDecodedAsIfAlone(int clients) throws IOException {
        Path one = Captures.match(folder.resolve("one.pcap"), Scenario.ARENA, 1, 1, 10, 3);
        JsonNode alone = Run.summary(one).at("/connections/0");
        JsonNode crowd = Run.summary(Crowd.write(one, clients, folder.resolve("crowd.pcap")))
                .get("connections");
        assertEquals(clients, crowd.size());
        for (JsonNode connection : crowd) {
            for (String key : List.of("c2s", "s2c", "login_steps", "profile", "close_reason")) {
                assertEquals(alone.get(key), connection.get(key));
            }
        }
    }

    @Test
    void tablesOfManyRowGroupsReadBack() throws IOException {
        Path one = Captures.match(folder.resolve("one.pcap"), Scenario.ARENA, 1, 1, 0, 3);
        String sql =
                "SELECT count(*) // count(DISTINCT connection_id), sum(length(value)) // count(DISTINCT connection_id), count(DISTINCT value) FROM properties";
        assertEquals(Run.rows(one, sql), Run.rows(Crowd.write(one, 400, folder.resolve("crowd.pcap")), sql));
    }
}
