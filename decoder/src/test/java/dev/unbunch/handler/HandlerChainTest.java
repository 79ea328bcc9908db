package dev.unbunch.handler;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.cipher.Framing;
import dev.unbunch.cipher.Key;
import dev.unbunch.control.MessageType;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Wrapper;
import dev.unbunch.testing.Match;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HandlerChainTest {
    private static final Key KEY = new Key(new byte[Key.BYTES], "a test");

    @ParameterizedTest
    @EnumSource(Framing.class)
    void theCipherWorksInsideAWrapperThatDiffersByDirection(Framing framing) {
        Profile profile = framing.applyTo(Profile.engine("5.5")).toBuilder()
                .wrapper(Match.UP, new Wrapper(6, 2))
                .wrapper(Match.DOWN, new Wrapper(1, 4))
                .build();
        HandlerChain chain = HandlerChain.of(profile, framing, KEY);
        for (Direction direction : Direction.values()) {
            Bits clear = new Match(profile)
                    .send(direction, Match.control(MessageType.DEBUG_TEXT, "hello"))
                    .datagrams
                    .get(0)
                    .payload();
            Bits sealed = chain.seal(clear, direction);
            assertInstanceOf(Packet.Opaque.class, PacketCodec.read(new BitReader(sealed), false, direction, profile));
            assertTrue(HandlerChain.fits(profile, framing, sealed, direction));
            assertEquals(clear, chain.open(sealed, direction));
            assertNull(chain.open(clear, direction));
        }
    }
}
