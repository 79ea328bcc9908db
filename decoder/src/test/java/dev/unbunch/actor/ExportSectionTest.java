package dev.unbunch.actor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExportSectionTest {
    private static final List<ObjectRef> EXPORTS = List.of(ObjectRef.named(7, ObjectRef.NULL, "/Game/Box"));
    private static final Bits SECTION = ExportSection.write(EXPORTS, 1000).get(0);

    private static List<ObjectRef> read(int flags, Bits payload) {
        return ExportSection.read(
                new BitReader(payload), Bunch.of(3, ChannelType.ACTOR, Bunch.HAS_EXPORTS | flags, payload));
    }

    @Test
    void onlyAWholeBunchMayGoOnAfterItsExports() {
        Bits longer = new BitWriter().bits(SECTION).uint(5, 8).toBits();
        assertEquals(EXPORTS, read(Bunch.PARTIAL, SECTION));
        assertEquals(EXPORTS, read(0, longer));
        assertThrows(WireException.class, () -> read(Bunch.PARTIAL, longer));
    }
}
