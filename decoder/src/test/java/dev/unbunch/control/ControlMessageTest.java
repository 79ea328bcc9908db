package dev.unbunch.control;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControlMessageTest {
    private static List<ControlMessage> read(BitWriter bunch, Direction direction, String engine) {
        return ControlMessage.readAll(new BitReader(bunch.toBits()), direction, Profile.engine(engine));
    }

    @ParameterizedTest
    @CsvSource({"4, 5.1, PS4:12", "5, 4.27, LIVE:12", "5, 5.5, GOOGLE:12", "5, 5.1, type5:12", "6, 4.27, type6:12"})
    void aSubsystemIsNamedWhereTheReleaseTellsIt(int type, String engine, String shown) {
        BitWriter bunch = new BitWriter();
        ControlMessage.of(MessageType.LOGIN, "0", "?Name=Amber", new UniqueId(type, "", "12", true), "NULL")
                .write(bunch);
        ControlMessage login = read(bunch, Direction.CLIENT_TO_SERVER, engine).get(0);
        assertEquals(shown, login.text("unique_id"));
        assertEquals(bunch.toBits(), login.toBits());
    }

    @Test
    void anIdThatIsTypedAsItWasShownKeepsItsType() {
        UniqueId google = new UniqueId(5, "", "12", true).namedAsIn(Release.named("5.5"));
        assertEquals(google, google.replaced("GOOGLE:12"));
        assertEquals(google, google.replaced("12"));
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
