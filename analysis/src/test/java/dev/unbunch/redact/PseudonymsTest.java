package dev.unbunch.redact;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bits.BitWriter;
import org.junit.jupiter.api.Test;

class PseudonymsTest {
    private final Replacements replacements = new Replacements();
    private final Pseudonyms pseudonyms = new Pseudonyms(replacements, 1);

    @Test
    void aPseudonymKeepsTheShapeAndIsGivenOnce() {
        String pseudonym = pseudonyms.of("Jade-77:00FF");

        assertTrue(pseudonym.matches("[A-Z][a-z]{3}-\\d\\d:\\d\\d[A-F]{2}"), pseudonym);
        assertNotEquals("Jade-77:00FF", pseudonym);
        assertEquals(pseudonym, pseudonyms.of("Jade-77:00FF"));
    }

    @Test
    void itTellsNothingOfTheTextBeyondItsShape() {
        assertEquals(pseudonyms.of("Winter"), new Pseudonyms(new Replacements(), 1).of("Summer"));
    }

    @Test
    void aShortNameIsReplacedOnlyAsAWord() {
        String pseudonym = pseudonyms.of("Amber");

        assertEquals("by " + pseudonym + ", not Amberjack", replacements.apply("by Amber, not Amberjack"));
    }

    @Test
    void aSteamIdIsAlsoReplacedAsANumber() {
        long pseudonym = Long.parseLong(pseudonyms.of("76561198012345678"));

        assertEquals(
                new BitWriter().uint(pseudonym, 64).toBits(),
                replacements.apply(new BitWriter().uint(76561198012345678L, 64).toBits()));
    }
}
