package dev.unbunch.text;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0",
                "-0.0",
                "1.0",
                "-0.05",
                "1.40625",
                "0.00001",
                "0.000004",
                "100.001",
                "9999999.99999",
                "10000000",
                "0.30000000000000004",
                "1.0E-10",
                "1.0E15",
                "NaN",
                "-Infinity"
            })
    void aDoubleHasItsFewestDigits(String text) {
        assertEquals(text, Json.cell(Double.valueOf(text)));
    }

    @Test
    void quantizedNumbersHaveTheDigitsThatJavaGives() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            double number = random.nextInt() / Math.pow(10, 3 + i % 4);
            assertEquals(Double.toString(number), Json.toText(number));
        }
    }

    @Test
    void valuesNestAndWhatIsNoNumberIsNull() {
        Map<Object, Object> members = new LinkedHashMap<>();
        members.put(
                7, Arrays.asList(1L, null, Double.NaN, Float.POSITIVE_INFINITY, 0.5f, true, new BigDecimal("1E+2")));
        members.put("", List.of(Map.of(), List.of()));

        assertEquals("{\"7\":[1,null,null,null,0.5,true,100],\"\":[{},[]]}", Json.toText(members));
    }

    @Test
    void keysAndTextAreSafeOnATerminal() {
        assertEquals(
                "{\"a\\\"\":[\"\\\\\",\"\\u001B\",\"\\u007F\",\"\\u202e\",\"é\"]}",
                Json.toText(Map.of("a\"", List.of("\\", "\033", "\177", Character.toString(0x202E), "é"))));
    }
}
