package dev.unbunch.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MatchDataTest {
    private MadeTables tables;

    @BeforeEach
    void open() throws IOException {
        tables = new MadeTables();
    }

    @AfterEach
    void close() throws IOException {
        tables.close();
    }

    private JsonNode match() throws IOException {
        return new ObjectMapper().readTree(tables.matchJson());
    }

    /** Each leg's actor, and its first and last millisecond. */
    private static List<String> legs(JsonNode match) {
        List<String> legs = new ArrayList<>();
        match.get("legs")
                .forEach(leg ->
                        legs.add(leg.get(0) + ": " + leg.get(2).asText().split(",", 2)[0] + " to " + leg.get(1)));
        return legs;
    }

    @Test
    void aGapOrACloseEndsALegUnlessAnotherConnectionGoesOn() throws IOException {
        tables.insert("connections", "connection_id, time, duration", "(1, 0, 30), (2, 0, 30)");
        tables.insert("gaps", "connection_id, time, duration", "(1, 3, 2), (1, 21, 2)");
        tables.insert(
                "actors",
                "connection_id, actor_id, guid, time, close_time",
                "(1, 1, 8, 1, 10), (1, 2, 8, 20, 25), (2, 1, 8, 20, NULL)");
        tables.insert(
                "positions",
                "connection_id, actor_id, time, x, y, player",
                "(1, 1, 1, 5, 5, 'Amber'), (1, 1, 6, 6, 5, 'Amber'), (1, 2, 20, 7, 5, 'Amber'), (2, 1, 22, 8, 5, NULL)");

        JsonNode match = match();

        assertEquals(List.of("0: 1000 to 3000", "0: 6000 to 10000", "0: 20000 to 30000"), legs(match));
        assertEquals("[[0,1.0,\"Amber\"],[0,22.0,null]]", match.get("names").toString());
    }

    @Test
    void anOlderExportShowsItsMovementAndKeepsServersApart() throws IOException {
        tables.insert("connections", "connection_id, time, duration, server", "(1, 0, 9, 'east'), (2, 0, 9, 'west')");
        tables.insert(
                "actors",
                "connection_id, actor_id, guid, time, x, y",
                "(1, 1, 8, 1, 10, 20), (2, 1, 8, 1, 30, 40), (2, 2, 10, 1, 0, 0)");
        tables.insert(
                "properties",
                "connection_id, actor_id, time, name, x, y, z",
                "(1, 1, 2, 'ReplicatedMovement', 15, 18, 3)");

        assertEquals(
                "[[0,9000,\"1000,10,20,,,1000,5,-2,3,\"],[1,9000,\"1000,30,40,,\"]]",
                match().get("legs").toString());
    }

    /** The rest of such a page takes less than 1 MB. */
    @Test
    void aLongMatchOfAHundredPlayersFitsAndKeepsItsRareChanges() throws IOException {
        tables.fillWithALongMatch(3);

        String json = tables.matchJson();

        assertTrue(json.length() < 9_000_000, json.length() + " characters");
        JsonNode match = new ObjectMapper().readTree(json);
        assertEquals(0.5, match.get("playerStep").asDouble());
        assertEquals(100, match.get("names").size());
        assertEquals(100 * 43, match.get("properties").size());
        for (JsonNode property : match.get("properties")) {
            JsonNode times = property.get(3);
            if (property.get(1).asText().matches("Property[012]")) {
                assertTrue(property.get(2).asBoolean());
                assertEquals(1_199_667, times.get(times.size() - 1).asInt());
            } else {
                assertFalse(property.get(2).asBoolean());
                assertEquals(10, times.size());
            }
        }
    }
}
