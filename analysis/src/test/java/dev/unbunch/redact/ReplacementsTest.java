package dev.unbunch.redact;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class ReplacementsTest {
    private final Replacements replacements = new Replacements();

    private static Bits text(String text) {
        return Bits.of(text.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void aRunIsReplacedAtEveryBitOffset() {
        replacements.add("secret", text("secret"), text("public"));
        for (int offset = 1; offset <= Byte.SIZE; offset++) {
            assertEquals(
                    new BitWriter().uint(1, offset).bits(text("a public!")).toBits(),
                    replacements.apply(new BitWriter()
                            .uint(1, offset)
                            .bits(text("a secret!"))
                            .toBits()));
        }
    }

    @Test
    void theLongerOfTwoRunsWins() {
        replacements.add("Amber", text("Amber"), text("Xxxxx"));
        replacements.add("Amber-PC", text("Amber-PC"), text("Yyyyy-YY"));

        assertEquals("Xxxxx Yyyyy-YY", replacements.apply("Amber Amber-PC"));
    }

    @Test
    void aReplacementMustKeepTheLength() {
        assertThrows(IllegalArgumentException.class, () -> replacements.add("short", text("short"), text("longer")));
    }
}
