package dev.unbunch.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class JsonValueTest {
    private static JsonValue parse(String text) throws JsonFileException {
        return JsonValue.parse(text.getBytes(UTF_8));
    }

    @Test
    void anAmountMayHaveAnExponentAsScriptsWriteIt() throws JsonFileException {
        assertEquals(0.5, parse("5E-01").amount());
        assertEquals(2e6, parse("2e+06").amount());
        assertThrows(JsonFileException.class, () -> parse("-5E-01").amount());
    }

    @Test
    void anErrorDoesNotAdviseASettingOfTheParser() {
        String message =
                assertThrows(JsonFileException.class, () -> parse("[NaN]")).getMessage();
        assertTrue(message.endsWith("Non-standard token 'NaN'"), message);
    }
}
