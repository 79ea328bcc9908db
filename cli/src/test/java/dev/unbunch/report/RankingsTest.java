package dev.unbunch.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RankingsTest {
    @Test
    void aSpikeThatIsSmallOverallIsKeptAndNoBitIsLost() throws IOException {
        try (MadeTables tables = new MadeTables()) {
            tables.insert(
                    "connections", "connection_id, time, duration, client, login", "(1, 0, 600, 'a', 'not captured')");
            tables.insert("rpcs", """
                    SELECT 1 AS connection_id, time, 's2c' AS direction, 'Hero' AS class_name, 'Steady' || i AS name, 100 AS bits
                    FROM range(100) AS calls(i), range(600) AS seconds(time)""");
            tables.insert(
                    "rpcs",
                    "connection_id, time, direction, class_name, name, bits, reliable",
                    "(1, 300.5, 'c2s', 'Hero', 'Spike', 900, true)");

            Map<String, String> rows = new HashMap<>();
            long cells = 0;
            long bits = 0;
            for (JsonNode row : new ObjectMapper()
                    .readTree(tables.rankingsJson(new TimeAxis(0, 600, 1)))
                    .at("/rpcs/rows")) {
                rows.put(
                        row.get(0).asText(),
                        row.get(1).asText() + " " + row.get(2).asText() + " "
                                + row.get(3).asText());
                String[] numbers = row.get(3).asText().split(",", -1);
                cells += row.get(0).isNull() ? 0 : numbers.length / 4;
                for (int i = 2; i < numbers.length; i += 4) {
                    bits += Long.parseLong(numbers[i]);
                }
            }
            assertEquals("c2s yes 300,0,900,1", rows.get("Hero.Spike"));
            assertEquals(100 * 600 * 100 + 900, bits);
            assertTrue(cells <= Rankings.MAX_CELLS && rows.containsKey("null"));
        }
    }

    @Test
    void ratesLeaveOutGapsAndTheJoinAndCountOverlappingConnectionsOnce() throws IOException {
        try (MadeTables tables = new MadeTables()) {
            tables.insert(
                    "connections",
                    "connection_id, time, duration, client, login",
                    "(1, 0, 20, 'a', 'joined'), (2, 5, 3, 'b', 'not captured')");
            tables.insert("actors", "connection_id, actor_id, time", "(1, 1, 1.5), (2, 1, 5)");
            tables.insert("gaps", "connection_id, time, duration", "(1, 12, 4)");

            JsonNode rankings = new ObjectMapper().readTree(tables.rankingsJson(new TimeAxis(0, 20, 10)));
            assertEquals("[[0,10.0],[1,6.0]]", rankings.get("seconds").toString());
            assertEquals(
                    "[[0,7.5],[1,6.0]]", rankings.at("/rpcs/secondsAfterJoin").toString());
        }
    }
}
