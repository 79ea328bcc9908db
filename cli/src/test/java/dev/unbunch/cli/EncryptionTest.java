package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.arena.ArenaPlayer;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.cipher.Framing;
import dev.unbunch.cipher.Key;
import dev.unbunch.cipher.KeyFile;
import dev.unbunch.cipher.Keys;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.Encryption;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncryptionTest {
    static final String HEX = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
    private static final String OTHER = HEX.replace('0', 'f');
    private static final String TOKEN = "player-17";

    @TempDir
    Path folder;

    static DriverSettings settings(Profile profile, Framing framing, String hex) {
        return ArenaClasses.settings(profile)
                .with(new Encryption(
                        new Keys(Map.of(TOKEN, new Key(HexFormat.of().parseHex(hex), "a test")), null),
                        framing,
                        TOKEN));
    }

    private static List<Datagram> match(String engine, Framing framing, int loss) {
        return new SimulatedMatch(
                        settings(Profile.engine(engine), framing, HEX),
                        Scenario.ARENA,
                        new NetEmulation(0, 0, loss, 0, false),
                        1)
                .play(2, 60);
    }

    private Path keys(String text) throws IOException {
        return Files.writeString(folder.resolve("keys.txt"), text);
    }

    @ParameterizedTest
    @CsvSource({"4.22,AES,0", "5.5,AES,20", "4.27,GCM_BIT,0", "5.5,GCM_BIT,20", "5.5,GCM_BYTE,0", "5.7,GCM_BYTE,20"})
    void aSessionDecodesWhollyWithItsKeyAndNotWithout(String engine, Framing framing, int loss) throws IOException {
        Path capture = Captures.write(folder.resolve("match.pcap"), match(engine, framing, loss));
        assertTrue(Run.summary(capture).at("/connections/0/player").isNull());
        for (String text : List.of(HEX, "other " + OTHER + "\n" + TOKEN + " " + HEX + "\ndefault " + OTHER)) {
            JsonNode summary =
                    Run.of("summary", "--json", capture, "--keys", keys(text)).json();
            assertEquals(summary.at("/totals/data_packets"), summary.at("/totals/decoded_packets"));
            assertEquals(
                    "[] joined " + framing,
                    summary.get("warnings") + " "
                            + summary.at("/connections/1/login").asText() + " "
                            + summary.at("/connections/1/cipher").asText());
        }
        assertEquals(
                "ok\ntrue\n",
                Run.of(
                                "query",
                                capture,
                                "--keys",
                                keys(HEX),
                                "--format",
                                "csv",
                                "-e",
                                "SELECT (SELECT sum(bits) FROM bandwidth) = 8 * sum(bytes) AND max(bytes) <= 1024 AS ok FROM packets")
                        .succeeded()
                        .out());
    }

    @ParameterizedTest
    @EnumSource(Framing.class)
    void aCaptureWithNoHelloFindsItsKeyAmongMany(Framing framing) throws IOException {
        List<Datagram> match = match("5.5", framing, 0);
        Path capture = Captures.write(folder.resolve("late.pcap"), match.subList(60, match.size()));
        JsonNode totals = Run.of("summary", "--json", capture, "--keys", keys("a " + OTHER + "\nb " + HEX))
                .json()
                .get("totals");
        assertEquals(match.size() - 60, totals.get("decoded_packets").asInt());
    }

    @ParameterizedTest
    @EnumSource(Framing.class)
    void aWrongOrMissingKeyIsNamedAndNeverShown(Framing framing) throws IOException {
        Path capture = Captures.write(folder.resolve("match.pcap"), match("5.5", framing, 0));
        Run wrong = Run.of("summary", "--json", capture, "--keys", keys("# staging\n" + OTHER))
                .succeeded();
        assertTrue(wrong.err().contains("2 connections: wrong key: the one on line 2 of "), wrong.err());
        assertEquals(
                0,
                wrong.json().at("/totals/decrypted_packets").asInt()
                        + wrong.json().at("/totals/damaged_packets").asInt());
        assertFalse(wrong.toString().contains(OTHER.substring(8, 24)));
        assertTrue(Run.of("summary", capture, "--keys", keys("someone-else " + HEX))
                .err()
                .contains("no key"));
        Run.of("rerun", capture, "--keys", keys(OTHER), "--to", "127.0.0.1:9").assertFails(3, "the key is wrong");
    }

    @Test
    void aClientWithAnotherKeyIsToldSo() {
        SimulatedMatch match = new SimulatedMatch(
                settings(Captures.PROFILE, Framing.GCM_BIT, HEX), Scenario.ARENA, NetEmulation.NONE, 1);
        Endpoint address = VirtualNetwork.client(9);
        ArenaPlayer player = new ArenaPlayer(
                settings(Captures.PROFILE, Framing.GCM_BIT, OTHER),
                VirtualNetwork.SERVER,
                "Amber",
                true,
                match.network.outlet(() -> address),
                1);
        match.network.attach(address, player.driver(), player::play);
        match.network.runUntil(player.driver()::isFinished);
        assertEquals(NetConnection.WRONG_KEY, player.driver().closeReason());
    }

    /** The sample is never written again: it stands for what users have stored. */
    @Test
    void theStoredKeyFileOfVersionOneOpensWhole() {
        Path capture = Captures.write(folder.resolve("match.pcap"), match("5.5", Framing.GCM_BIT, 0));
        assertTrue(Run.of("show", capture, 40, "--keys", Run.fixture("keys-v1.txt"))
                .succeeded()
                .out()
                .contains("shown as decrypted"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "KEY",
                "0xKEY",
                "  KEY  # live",
                "B64",
                "player-17=B64",
                "player-17 = KEY",
                "\"player-17\": \"B64\",",
                "token;key\r\nplayer-17;KEY;\r\n",
                "* KEY",
                "\uFEFFformat 1\n\nplayer-17\tKEY"
            })
    void keysMayBeWrittenAsPeopleWriteThem(String form) throws IOException {
        Path capture = Captures.write(folder.resolve("match.pcap"), match("5.5", Framing.GCM_BIT, 0));
        Path file = keys(form.replace("KEY", HEX)
                .replace(
                        "B64", Base64.getEncoder().encodeToString(HexFormat.of().parseHex(HEX))));
        assertEquals("", Run.of("summary", capture, "--keys", file).succeeded().err());
    }

    @Test
    void aBadKeyFileIsRefusedWithoutBeingQuoted() throws IOException {
        Map.of(
                        "\n" + HEX.substring(1),
                        "line 2 does not end in a key",
                        HEX + "\n" + OTHER,
                        "line 2 gives another key",
                        "# none",
                        "holds no key",
                        "format 2\n" + HEX,
                        "newer unbunch")
                .forEach((text, cause) -> {
                    Run run = assertDoesNotThrow(
                            () -> Run.of("summary", Run.fixture("ue5.5.pcap"), "--keys", keys(text)));
                    run.assertFails(3, cause);
                    assertFalse(run.err().contains("0a0b0c"));
                });
        assertFalse(Run.of("summary", Run.fixture("ue5.5.pcap"), "--keys", HEX)
                .err()
                .contains("0a0b0c"));
    }

    @Test
    void aKeyFileInAnotherFilesPlaceIsNotQuoted() throws IOException {
        Path capture = Run.fixture("ue5.5.pcap");
        Path file = keys("abcdef" + HEX.substring(6));
        for (Run run : List.of(
                Run.of("summary", capture, "--profile", file),
                Run.of("summary", capture, "--schema", file),
                Run.of("shell", capture, file),
                Run.of("summary", capture, "--keys", TOKEN + "=" + HEX))) {
            assertTrue(run.status() >= 2 && !run.toString().contains("0a0b0c"), run.toString());
        }
    }

    @ParameterizedTest
    @EnumSource(Framing.class)
    void aRepeatedPacketDoesNotSpoilTheSearchForAKey(Framing framing) throws IOException {
        List<Datagram> match = new ArrayList<>(match("5.5", framing, 0));
        match.subList(0, 60).clear();
        match.addAll(4, List.copyOf(match.subList(0, 4)));
        Path capture = Captures.write(folder.resolve("late.pcap"), match);
        assertEquals(
                match.size(),
                Run.of("summary", "--json", capture, "--keys", keys("a " + OTHER + "\nb " + HEX))
                        .json()
                        .at("/totals/decoded_packets")
                        .asInt());
    }

    @Test
    void aRingsLaterFileFindsItsKeyAmongMany() throws IOException {
        Keys keys = KeyFile.read("a " + OTHER + "\nb " + HEX + "\n" + TOKEN + " " + HEX, "keys");
        Path file = Captures.laterFile(
                folder.resolve("ring.pcapng"), match("5.5", Framing.GCM_BIT, 0), 100, keys, datagram -> true);
        JsonNode totals = Run.of("summary", "--json", file, "--keys", keys("a " + OTHER + "\nb " + HEX))
                .json()
                .get("totals");
        assertEquals(
                List.of(2, 0),
                List.of(
                        totals.get("connections").asInt(),
                        totals.get("encrypted_packets").asInt()));
    }

    @Test
    void aLongTokenFindsItsKey() throws IOException {
        String token = "t".repeat(1500);
        DriverSettings settings = ArenaClasses.settings(Captures.PROFILE)
                .with(new Encryption(KeyFile.read(token + " " + HEX, "keys"), Framing.GCM_BIT, token));
        Path capture = Captures.write(
                folder.resolve("match.pcap"),
                new SimulatedMatch(settings, Scenario.ARENA, NetEmulation.NONE, 1).play(1, 10));
        assertEquals(
                "joined",
                Run.of("summary", "--json", capture, "--keys", keys("default " + OTHER + "\n" + token + " " + HEX))
                        .json()
                        .at("/connections/0/login")
                        .asText());
    }

    @Test
    void aWrongKeyIsSuspectedWhereNothingIsRecognised() throws IOException {
        List<Datagram> match = match("4.22", Framing.GCM_BYTE, 0);
        Path capture = Captures.write(folder.resolve("late.pcap"), match.subList(60, 90));
        assertTrue(Run.of("summary", capture, "--keys", keys(OTHER)).err().contains("wrong key"));
    }
}
