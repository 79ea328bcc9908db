package dev.unbunch.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bits.Bits;
import dev.unbunch.json.JsonFileException;
import dev.unbunch.testing.Match;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileJsonTest {
    private static Profile read(String json) throws JsonFileException {
        return ProfileJson.read(json.getBytes(UTF_8));
    }

    @Test
    void theStoredSampleOfFormatOneOpensWhole() throws IOException {
        Profile expected = Profile.stock(37).toBuilder()
                .handshake(HandshakeFormat.V3_FEATURES)
                .magic(Bits.ofBinary("1110"))
                .layers(List.of(Layer.FLAG_BYTE, Layer.FLAG_BIT))
                .opaque(true)
                .extraHeaderBits(48)
                .maxPacket(1028)
                .wrapper(Match.UP, new Wrapper(12, 4))
                .wrapper(Match.DOWN, new Wrapper(8, 0))
                .gate(Gate.CUSTOM_EXPORTS, false)
                .limits(new Limits(256, 131_072, 16_384))
                .build();
        assertEquals(
                expected,
                ProfileJson.read(Files.readAllBytes(
                        Path.of(System.getProperty("unbunch.root"), "fixtures", "profile-v1.json"))));
        assertEquals(expected, read(ProfileJson.write(expected)));
    }

    @Test
    void everyNetworkVersionIsReadBack() throws IOException {
        for (int version = 1; version < 50; version++) {
            assertEquals(Profile.stock(version), read(ProfileJson.write(Profile.stock(version))));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void whatEditorsAndPeopleAddIsAccepted(String charset) throws IOException {
        assertEquals(
                Profile.engine("5.0"),
                ProfileJson.read("\uFEFF{\r\n// ours\r\n\"engine\": 5.0,\r\n}\r\n".getBytes(Charset.forName(charset))));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'engine':'5.5',~'maxpacket':1}|line 2: 'maxpacket' is not a known key",
                "{'engine':'6.9'}|line 1: 'engine' holds an unknown engine version",
                "{'engine':'5.5','network_version':10}|line 1: 'network_version' is 10, but engine 5.5 uses 36",
                "{'engine':'5.5',~~'max_packet':'big'}|line 3: 'max_packet' must be a whole number",
                "{'engine':'5.5','engine':'5.1'}|line 1: 'engine' is given twice",
                "{'format':2,'new':1}|line 1: 'format' is 2, which needs a newer unbunch",
                "{}|line 1: the file needs 'engine'",
                "{'engine':~|line 2: not JSON"
            })
    void aMistakeGetsItsLineAndCause(String json, String start) {
        String message = assertThrows(
                        JsonFileException.class,
                        () -> read(json.replace('\'', '"').replace('~', '\n')))
                .getMessage();
        assertTrue(message.startsWith(start.replace('\'', '"')), message);
    }
}
