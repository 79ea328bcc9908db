package dev.unbunch.redact;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UrlScrubberTest {
    private final UrlScrubber urls = new UrlScrubber(new Pseudonyms(new Replacements(), 1));

    @Test
    void onlyTheMapAndTheEnginesKeysStay() {
        String clean = urls.scrub("/Game/Maps/L_Lobby_02?Name=Jade?hunter2?Team=Red#portal");
        assertTrue(
                clean.matches(
                        "/Game/Maps/L_Lobby_02\\?Name=(?!Jade)\\w{4}\\?(?!hunter)\\w{7}\\?Team=(?!Red)\\w{3}#(?!portal)\\w{6}"),
                clean);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/session/join/", "/Game/Maps/Lobby.", "/Game/Maps/Lobby/", "eu.example.org:7777/"})
    void aTicketDoesNotPassForAMap(String start) {
        assertFalse(urls.scrub(start + "Qk7pWz2Lm9XbV4?Name=Jade").contains("Wz2Lm9"));
    }
}
