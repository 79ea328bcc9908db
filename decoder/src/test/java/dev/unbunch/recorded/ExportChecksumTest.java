package dev.unbunch.recorded;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.Rpc;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExportChecksumTest {
    @Test
    void checksumsAreThoseOfTheReference() {
        assertEquals(0x3CEBD7C5, ExportChecksum.property(0, "Owner", "AActor*", 0));
        assertEquals(
                0xF4F95185,
                ExportChecksum.withWidth(ExportChecksum.property(0, "RemoteRole", "TEnumAsByte<ENetRole>", 0), 3));
        assertEquals(
                12_345,
                ExportChecksum.seedOf(ExportChecksum.property(12_345, "Member", "float", 0), "Member", "float"));
        assertEquals(
                new Rpc("BroadcastDeath", Rpc.Target.MULTICAST, true, List.of()),
                FunctionFlags.recover(new FieldExports.Field(0, "BroadcastDeath", 0x06CDB801, "")));
    }
}
