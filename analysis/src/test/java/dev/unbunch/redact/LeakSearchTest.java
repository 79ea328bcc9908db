package dev.unbunch.redact;

import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.task.DataAccessException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class LeakSearchTest {
    @Test
    void aSecretAtAnyOffsetRefusesTheCopyWithoutRepeatingIt() {
        Replacements replacements = new Replacements();
        new Pseudonyms(replacements, 1).of("hunter2pass");
        LeakSearch search = new LeakSearch(replacements, "match.pcap");
        for (int offset = 0; offset < Byte.SIZE; offset++) {
            Bits leaking = new BitWriter()
                    .uint(0, offset)
                    .bits(Bits.of("?hunter2pass?".getBytes(StandardCharsets.UTF_16LE)))
                    .toBits();
            String message = assertThrows(DataAccessException.class, () -> search.search(leaking, "packet 9"))
                    .getMessage();
            assertTrue(
                    message.contains("11 characters would be left in packet 9") && !message.contains("hunter"),
                    message);
            assertNull(replacements.leftIn(replacements.apply(leaking)));
        }
    }
}
