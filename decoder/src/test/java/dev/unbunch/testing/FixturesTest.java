package dev.unbunch.testing;

import static dev.unbunch.testing.Match.DOWN;
import static dev.unbunch.testing.Match.UP;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.capture.PcapWriter;
import dev.unbunch.control.MessageType;
import dev.unbunch.ip.FrameEncoder;
import dev.unbunch.ip.LinkType;
import dev.unbunch.net.Datagram;
import dev.unbunch.profile.Profile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The captures in {@code fixtures/} are what the writers produce. {@code -Dunbunch.update} writes them again. */
class FixturesTest {
    @ParameterizedTest
    @ValueSource(strings = {"4.22", "4.27", "5.1", "5.5"})
    void healthyMatch(String engine) throws IOException {
        check("ue" + engine + ".pcap", new Match(Profile.engine(engine)).standard().datagrams);
    }

    /** One client with loss, a capture hole, damage and a hostile name; a second one that is refused. */
    @Test
    void troubledMatch() throws IOException {
        Match first = new Match(Profile.engine("5.5")).join("=1+1\033[2J").play(2);
        List<Bunch> text = first.number(DOWN, List.of(Match.control(MessageType.DEBUG_TEXT, "sent twice")));
        first.send(DOWN, Match.Fate.LOST_AFTER_TAP, text).play(1).send(DOWN, Match.Fate.DELIVERED, text);
        first.send(UP, Match.Fate.LOST_BEFORE_TAP, List.of()).play(1);
        first.send(
                        DOWN,
                        Match.Fate.MISSED_BY_TAP,
                        first.number(DOWN, List.of(first.update(DOWN, 3, Bunch.RELIABLE, 16))))
                .play(2);
        first.tap(UP, Bits.ofHex("04ffff00"));

        Match second = new Match(first.profile, 900, 16_000);
        second.client = Match.CLIENT.withPort(50_001);
        second.time = first.time;
        second.handshake()
                .requestLogin("Latecomer")
                .send(
                        DOWN,
                        Match.control(MessageType.FAILURE, "Server full"),
                        Match.control(MessageType.CLOSE_REASON, "PreLoginFailure"),
                        Match.close(0, CloseReason.DESTROYED));
        first.datagrams.addAll(second.datagrams);
        check("trouble.pcap", first.datagrams);
    }

    private static void check(String name, List<Datagram> datagrams) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PcapWriter writer = new PcapWriter(bytes, ByteOrder.LITTLE_ENDIAN, LinkType.RAW);
        FrameEncoder encoder = new FrameEncoder();
        for (Datagram datagram : datagrams) {
            writer.write(encoder.encode(datagram));
        }
        Path file = Path.of(System.getProperty("unbunch.root"), "fixtures", name);
        if (Boolean.getBoolean("unbunch.update")) {
            Files.write(file, bytes.toByteArray());
        }
        assertArrayEquals(Files.readAllBytes(file), bytes.toByteArray(), name);
    }
}
