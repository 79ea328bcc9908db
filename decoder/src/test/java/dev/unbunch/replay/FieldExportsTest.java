package dev.unbunch.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class FieldExportsTest {
    @Test
    void handlesThatShareTheirLowBitsAreToldApart() {
        Map<Integer, FieldExports.Field> fields = new TreeMap<>();
        for (int handle : new int[] {0, 3, 19, 67, 1024, 4099}) {
            fields.put(handle, new FieldExports.Field(handle, "Field" + handle, 0, ""));
        }
        FieldExports.Group group = new FieldExports.Group("/Script/Game.Hero", 5000, fields);

        for (int handle = -20; handle < group.slots(); handle++) {
            assertEquals(fields.get(handle), group.field(handle));
        }
    }
}
