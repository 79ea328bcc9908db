package dev.unbunch.control;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ControlMessageTest {
    private static List<ControlMessage> read(BitWriter bunch, Direction direction, String engine) {
        return ControlMessage.readAll(new BitReader(bunch.toBits()), direction, Profile.engine(engine));
    }

    @Test
    void aSubsystemIsNamedOnlyIfEveryReleaseAgrees() {
        assertEquals("PS4:12", new UniqueId(4, "", "12", true).toString());
        assertEquals("type5:12", new UniqueId(5, "", "12", true).toString());
    }

    @Test
    void aClientSendsFailureToo() {
        BitWriter bunch =
                new BitWriter().uint(23, 8).string("Disconnect").uint(6, 8).string("Bye");
        assertEquals(
                List.of(
                        ControlMessage.of(MessageType.CLOSE_REASON, "Disconnect"),
                        ControlMessage.of(MessageType.FAILURE, "Bye")),
                read(bunch, Direction.CLIENT_TO_SERVER, "5.5"));
    }

    @Test
    void anIrisErrorHasItsArrayBefore58() {
        Bits handles = Bits.ofHex("0100000000000000");
        BitWriter bunch =
                new BitWriter().uint(33, 8).int32(2).uint(7, 64).int32(1).bits(handles);
        assertEquals(
                List.of(ControlMessage.of(MessageType.IRIS_HANDLE_ERROR_WITH_ARRAY, 2, 7, handles)),
                read(bunch, Direction.CLIENT_TO_SERVER, "5.6"));
    }

    @Test
    void aBeaconsVariantIdIsReadWhateverVersionWasGuessed() {
        BitWriter bunch = new BitWriter().uint(27, 8).bit(true).packed(300);
        ControlMessage expected = new ControlMessage(27, Map.of("net_guid", 300L), Bits.EMPTY);
        assertEquals(List.of(expected), read(bunch, Direction.SERVER_TO_CLIENT, "5.6"));
        assertEquals(List.of(expected), read(bunch, Direction.SERVER_TO_CLIENT, "5.5"));
        assertEquals(bunch.toBits(), expected.toBits());
    }
}
