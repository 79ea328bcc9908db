package dev.unbunch.schema;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.json.JsonFileException;
import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.Linker;
import dev.unbunch.profile.Profile;
import dev.unbunch.value.PlainValues;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaFileTest {
    private static final String CRATE = """
            {
              "enums": {"EState": {"values": ["Shut", "Open", "Broken"]}},
              "structs": {"FItem": [{"name": "Name", "type": "FString"}, {"name": "Counts", "type": "int32[2]"}]},
              "classes": {
                "Crate": {
                  "properties": [
                    {"name": "State", "type": "TEnumAsByte<EState>"},
                    {"name": "Stacks", "type": "TArray<FItem>"},
                    {"name": "Seal", "type": "unknown"},
                    {"name": "Weight", "type": "float", "handle": 9}
                  ],
                  "partial": true
                }
              }
            }
            """;

    private static Schema read(String text) throws JsonFileException {
        return SchemaReader.read(text.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void whatIsWrittenReadsBack() throws JsonFileException {
        assertEquals(read(CRATE), read(SchemaWriter.write(read(CRATE))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void filesFromWindowsAreRead(String charset) throws IOException {
        assertEquals(read(CRATE), SchemaReader.read(("\uFEFF" + CRATE.replace("\n", "\r\n")).getBytes(charset)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "FString|fstring|line 3: \"type\" names fstring, which is no built-in type, enum or struct; did you mean FString?",
                "FString|FItem|line 3: \"type\" names FItem, which holds itself",
                "int32[2]|int32[9999][9999]|line 3: \"type\" has more than 16383 values",
                "\": 9|\": 2|line 10: \"handle\" is 2, but the properties before it take the handles up to 3",
                "\"partial\": true|\"parent\": \"Crate\"|line 12: \"parent\" makes Crate its own ancestor",
                "\"partial\": true|\"parent\": \"Box\"|line 12: \"parent\" names the class Box, which is not defined",
                "partial|parital|line 12: \"parital\" is not a known key"
            })
    void aMistakeGetsItsLineAndCause(String right, String wrong, String message) {
        String error = assertThrows(JsonFileException.class, () -> read(CRATE.replace(right, wrong)))
                .getMessage();
        assertTrue(error.startsWith(message), error);
    }

    @Test
    void aPartlyKnownClassIsReadUpToTheFirstUnknown() throws JsonFileException {
        BlockCodec layout = new Linker(read(CRATE), Profile.engine("5.5")).codec("Crate");
        BitWriter block = new BitWriter()
                .bit(false)
                .packed(1)
                .uint(2, 2)
                .packed(2)
                .uint(1, 16)
                .packed(3)
                .int32(7)
                .packed(0);
        int known = block.length();
        BlockReading reading =
                layout.scan(ContentBlock.ofActor(true, block.packed(3).int32(-1).toBits()));
        PlainValues plain = new PlainValues(Long::toString);
        assertEquals(known, reading.knownBits());
        assertEquals(
                "[Broken, {length=1, changed={0={Counts[1]=7}}}]",
                Stream.of(reading.properties())
                        .map(property -> plain.of(property.value()))
                        .toList()
                        .toString());
    }

    @Test
    void aTemplateWithNoArgumentIsNone() {
        assertNull(TypeNames.argument("TFastArray", "TFastArray<>"));
    }
}
