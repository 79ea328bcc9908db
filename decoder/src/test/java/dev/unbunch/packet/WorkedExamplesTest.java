package dev.unbunch.packet;

import static dev.unbunch.testing.Match.DOWN;
import static dev.unbunch.testing.Match.UP;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ExportSection;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.MessageType;
import dev.unbunch.control.NetworkChecksum;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.handshake.HandshakeType;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Profile;
import dev.unbunch.testing.Match;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The examples of docs/wire-format.md, which were not made by this code. */
class WorkedExamplesTest {
    private static final Profile PROFILE = Profile.engine("5.5");
    private static final String COOKIE = "0102030405060708090a0b0c0d0e0f1011121314";
    private static final String PADDING = "aaaaaaaaaaaaaaaa01";

    /** Reads a packet, and checks that writing it gives the same bytes. */
    private static Packet read(String hex, Direction direction) {
        Packet packet = PacketCodec.read(new BitReader(Bits.ofHex(hex)), false, direction, PROFILE);
        Bits written = packet instanceof Packet.Greeting greeting
                ? PacketCodec.write(greeting, PROFILE)
                : PacketCodec.write((Packet.Data) packet, direction, PROFILE);
        assertEquals(hex, written.toHex());
        return packet;
    }

    @Test
    void initial() {
        Packet.Greeting packet = (Packet.Greeting) read("a4010200003c2b1a09" + "00".repeat(30) + PADDING, UP);
        assertEquals(new Prefix(0, 1), packet.prefix());
        assertEquals(HandshakeType.INITIAL, packet.handshake().type());
        assertEquals(
                new Handshake.Terms(3, 4, 0x12345678, 0), packet.handshake().terms());
    }

    @ParameterizedTest
    @CsvSource({
        "a4018200003c2b1a0900000000000000002940,CHALLENGE,12.5,0",
        "a4010281003c2b1a0900000000000000002940,RESPONSE,12.5,1",
        "a4018281003c2b1a090080000000000000f0bf,ACK,-1,1"
    })
    void challengeResponseAndAck(String start, HandshakeType type, double timestamp, int counter) {
        Handshake handshake = ((Packet.Greeting) read(start + COOKIE + PADDING, type.direction())).handshake();
        assertEquals(
                List.of(type, timestamp, counter),
                List.of(handshake.type(), handshake.timestamp(), handshake.counter()));
        assertEquals(513, handshake.cookie().firstSequence(DOWN));
        assertEquals(1027, handshake.cookie().firstSequence(UP));
    }

    @Test
    void hello() {
        Packet.Data packet = (Packet.Data) read("0400080304000000c0ff4f0010f05f000c0004e059d1480000000000000c", UP);
        assertEquals(
                new PacketHeader(1027, 512, Bits.ofHex("00000000"), new PacketInfo(1023, true, -1, -1)),
                packet.header());
        assertEquals(
                List.of(Match.control(MessageType.HELLO, 1, 0x12345678, "", 0).withSequence(4)), packet.bunches());
    }

    @Test
    void challengeMessage() {
        Packet.Data packet =
                (Packet.Data) read("040c100142000000407d42100002fe178003030900000030413142324333440003", DOWN);
        assertEquals(
                new PacketHeader(513, 1027, Bits.ofHex("01000000"), new PacketInfo(250, true, 16, -1)),
                packet.header());
        assertEquals(List.of(Match.control(MessageType.CHALLENGE, "0A1B2C3D").withSequence(514)), packet.bunches());
    }

    @Test
    void acksOnly() {
        Packet.Data packet = (Packet.Data) read("04040804440000008001", UP);
        assertEquals(new PacketHeader(1028, 513, Bits.ofHex("01000000"), PacketInfo.NONE), packet.header());
        assertEquals(List.of(), packet.bunches());
    }

    @Test
    void exportAndSpawn() {
        List<Bunch> fragments = ((Packet.Data) read(
                        "04101002c20000008069500193392a0800000050087008005000000078390a6b2b7b117ac30378000000202a330bab63a3fbfa127ac3fb1a02a0010764663240a00030137d60b0003009820003",
                        DOWN))
                .bunches();
        GuidCache names = new GuidCache();
        List<ObjectRef> exports =
                ExportSection.read(new BitReader(fragments.get(0).payload()));
        exports.forEach(export -> names.register(export, added -> {}));
        assertEquals("/Game/Box.Default__Box_C", names.path(5));
        assertEquals(List.of(fragments.get(0).payload()), ExportSection.write(exports, 8000));

        Bunch whole =
                Bunch.of(3, ChannelType.ACTOR, Bunch.OPEN, fragments.get(1).payload());
        ActorBunch content = ActorBunch.read(new BitReader(whole.payload()), whole, DOWN, PROFILE, 0, names);
        assertEquals(new Spawn(2, 5, 0, Spawn.Transform.at(new Vector(100, -200, 0.5))), content.spawn());
        assertEquals(18, content.blocks().get(0).payload().length());
        assertEquals(whole.payload(), content.toBits(DOWN, PROFILE));
    }

    @Test
    void networkChecksums() {
        assertEquals(649595362, NetworkChecksum.of("EmptyUE5Project", "1.0.0", 19505902, 23, 0));
        assertEquals((int) 3716198887L, NetworkChecksum.of("Loki", "1.0.0.0", 0, 34, 0));
        assertEquals(1679804720, NetworkChecksum.of("LyraStarterGame", "1.0.0.0", 0, 43, 0));
    }
}
