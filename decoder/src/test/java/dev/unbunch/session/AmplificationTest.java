package dev.unbunch.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.json.JsonValue;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.DemoFrame;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.replay.Provenance;
import dev.unbunch.testing.Match;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Input that is small in a file and would be large in memory. */
class AmplificationTest {
    private static final Profile PROFILE = Profile.engine("5.5");

    @Test
    void aBunchOfMillionsOfEmptyBlocksIsRefused() {
        BitWriter payload = new BitWriter();
        for (int i = 0; i < 100_000; i++) {
            payload.bit(false).bit(true).packed(0);
        }
        Bunch bunch = Bunch.of(3, ChannelType.ACTOR, 0, payload.toBits());
        WireException fault = assertThrows(
                WireException.class,
                () -> ActorBunch.read(new BitReader(bunch.payload()), bunch, Match.DOWN, PROFILE, 0, new GuidCache()));
        assertEquals("the bunch has more than 65536 blocks", fault.reason());
    }

    @Test
    void aFrameOfMillionsOfPacketsIsRefused() {
        DemoHeader header = DemoHeader.of(new Provenance(Provenance.FORMAT, PROFILE, true, ""), 0, "");
        // The level and the time; then no field exports, object exports, streaming levels or external data.
        BitWriter frame = new BitWriter()
                .int32(0)
                .float32(0)
                .packed(0)
                .packed(0)
                .packed(0)
                .packed(0);
        for (int i = 0; i < 300_000; i++) {
            frame.int32(1).uint(1, 8);
        }
        WireException fault = assertThrows(
                WireException.class, () -> DemoFrame.read(new BitReader(frame.toBits()), header, new FieldExports()));
        assertEquals("a frame has more than 262144 packets", fault.reason());
    }

    @Test
    void aLongKeyIsNotCopiedForEachItem() throws IOException {
        String key = "k".repeat(40_000);
        JsonValue item = JsonValue.parse(("{\"" + key + "\": [0]}").getBytes(UTF_8))
                .required(key)
                .items()
                .get(0);
        assertTrue(item.error("is wrong").getMessage().length() < 300);
    }
}
