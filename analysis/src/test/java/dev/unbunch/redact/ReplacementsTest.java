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
        replacements.add(text("secret"), text("public"));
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
    void theLongerOfTwoRunsWinsAndCanShieldTheShorter() {
        replacements.add(text("Amber"), text("Xxxxx"));
        replacements.add(text("Amber-PC"), text("Yyyyy-YY"));
        replacements.keep(text("Amberjack"));

        assertEquals("Xxxxx Yyyyy-YY Amberjack", replacements.apply("Amber Amber-PC Amberjack"));
    }

    @Test
    void aReplacementMustKeepTheLength() {
        assertThrows(IllegalArgumentException.class, () -> replacements.add(text("short"), text("longer")));
    }
}
