package dev.unbunch.packet;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.control.Parameter;
import dev.unbunch.control.UniqueId;
import dev.unbunch.handshake.Cookie;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.handshake.HandshakeType;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.HandshakeFormat;
import dev.unbunch.profile.Layer;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Wrapper;
import dev.unbunch.testing.Match;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded properties: whatever is written in a profile is read back the same. */
class RoundTripTest {
    private final Random random = new Random(7);

    static IntStream versions() {
        return IntStream.of(2, 5, 6, 7, 10, 13, 17, 18, 22, 23, 26, 30, 36, 43, 44);
    }

    private Bits bits(int length) {
        byte[] bytes = new byte[length / 8 + 1];
        random.nextBytes(bytes);
        return Bits.of(bytes).slice(0, length);
    }

    private Direction direction() {
        return random.nextBoolean() ? Match.UP : Match.DOWN;
    }

    private static Packet read(Bits bytes, Direction direction, Profile profile) {
        return PacketCodec.read(new BitReader(bytes), false, direction, profile);
    }

    @ParameterizedTest
    @MethodSource("versions")
    void dataPackets(int version) {
        for (int round = 0; round < 200; round++) {
            Direction direction = direction();
            Profile profile = Profile.stock(version).toBuilder()
                    .magic(bits(random.nextInt(33)))
                    .layers(List.of(Layer.FLAG_BYTE, Layer.FLAG_BIT).subList(random.nextInt(3), 2))
                    .extraHeaderBits(random.nextInt(3) * 24)
                    .maxPacket(List.of(512, 1024, 1028, 1400).get(random.nextInt(4)))
                    .wrapper(direction, new Wrapper(random.nextInt(3), random.nextInt(3)))
                    .build();
            List<Bunch> bunches = Stream.generate(() -> bunch(profile))
                    .limit(random.nextInt(4))
                    .toList();
            boolean history = profile.has(Gate.ACK_HISTORY);
            int ack = random.nextInt(16384);
            PacketHeader header = history
                    ? new PacketHeader(
                            round,
                            ack,
                            bits(32 + 32 * random.nextInt(8)),
                            version == 44 ? round : ack,
                            false,
                            bits(profile.extraHeaderBits()),
                            info(direction, profile))
                    : PacketHeader.sequenceOnly(ack);
            Prefix prefix = profile.handshake().hasIds() ? new Prefix(round % 4, round % 8) : Prefix.ZERO;
            Packet.Data packet = new Packet.Data(
                    prefix,
                    header,
                    history ? List.of() : List.of(new AckRecord(round, info(direction, profile))),
                    bunches);
            assertEquals(packet, read(PacketCodec.write(packet, direction, profile), direction, profile));
        }
    }

    private PacketInfo info(Direction direction, Profile profile) {
        boolean jitter = profile.has(Gate.JITTER_INFO);
        boolean frame = random.nextBoolean();
        return jitter && random.nextBoolean()
                ? PacketInfo.NONE
                : new PacketInfo(
                        jitter ? random.nextInt(1024) : -1,
                        frame,
                        frame && direction.fromServer() ? random.nextInt(256) : -1,
                        jitter ? -1 : random.nextInt(256));
    }

    private Bunch bunch(Profile profile) {
        int flags = random.nextInt(512);
        flags &= (flags & Bunch.PARTIAL) == 0
                ? Bunch.PARTIAL - 1
                : profile.has(Gate.CUSTOM_EXPORTS) ? -1 : ~Bunch.PARTIAL_CUSTOM_EXPORTS_FINAL;
        Bunch bunch = Bunch.of(
                random.nextInt(10_000), ChannelType.ACTOR, flags, bits(random.nextInt(1 << random.nextInt(13))));
        bunch = bunch.isReliable() ? bunch.withSequence(random.nextInt(1024)) : bunch;
        return random.nextBoolean()
                ? bunch
                : bunch.closing(new CloseReason(random.nextInt(profile.has(Gate.CLOSE_REASON) ? 15 : 2)));
    }

    @ParameterizedTest
    @EnumSource(value = HandshakeFormat.class, names = "NONE", mode = EnumSource.Mode.EXCLUDE)
    void handshakes(HandshakeFormat format) {
        Profile profile = Profile.stock(36).toBuilder().handshake(format).build();
        int version = format.version();
        for (HandshakeType type : HandshakeType.values()) {
            boolean restart = type == HandshakeType.RESTART_REQUEST || type == HandshakeType.RESTART_RESPONSE;
            if ((restart && format == HandshakeFormat.V0_NO_RESTART)
                    || (type == HandshakeType.VERSION_UPGRADE && version == 0)) {
                continue;
            }
            boolean blank = type == HandshakeType.INITIAL || !type.hasCookie();
            Handshake handshake = new Handshake(
                    type,
                    restart,
                    new Handshake.Terms(
                            version, version, version >= 2 ? random.nextInt() : 0, format.hasFeatures() ? 1 : 0),
                    version == 0 ? 0 : 9,
                    !blank,
                    blank ? 0 : type == HandshakeType.ACK ? -1 : 77.25,
                    blank ? Cookie.ZERO : new Cookie(bits(160)),
                    type == HandshakeType.RESTART_RESPONSE ? new Cookie(bits(160)) : Cookie.ZERO,
                    bits(version == 0 ? 0 : 72));
            Packet.Greeting packet = new Packet.Greeting(Prefix.ZERO, handshake);
            assertEquals(packet, read(PacketCodec.write(packet, profile), type.direction(), profile));
        }
    }

    @ParameterizedTest
    @EnumSource(value = MessageType.class, names = "UNKNOWN", mode = EnumSource.Mode.EXCLUDE)
    void controlMessages(MessageType type) {
        Profile profile = Profile.stock(type == MessageType.BEACON_ASSIGN_GUID ? 36 : 44);
        for (int round = 0; round < 40; round++) {
            ControlMessage message = ControlMessage.of(
                    type,
                    type.parameters().stream()
                            .filter(parameter -> parameter.kind() != Parameter.Kind.BEACON_VARIANT)
                            .map(this::value)
                            .toArray());
            assertEquals(
                    List.of(message), ControlMessage.readAll(new BitReader(message.toBits()), direction(), profile));
        }
    }

    private Object value(Parameter parameter) {
        return switch (parameter.kind()) {
            case U8, FEATURES -> random.nextInt(256);
            case I32 -> random.nextInt();
            case U32 -> random.nextLong() >>> 32;
            case U64, NET_GUID, BEACON_ID, BEACON_VARIANT -> random.nextLong();
            case STRING, LATE_STRING -> "text " + (char) ('a' + random.nextInt(900));
            case GUID_128, BYTE_ARRAY, HANDLE_LIST, U64_ARRAY -> bits(128);
            case UNIQUE_ID ->
                List.of(
                                UniqueId.EMPTY,
                                UniqueId.offline("a-1"),
                                new UniqueId(3, "", "abc", true),
                                new UniqueId(31, "EOS", "00ff", true),
                                new UniqueId(31, "Own", "x", false),
                                new UniqueId(30, "2", "0102", true))
                        .get(random.nextInt(6));
        };
    }

    @Test
    void whatAGameAddsToAMessageIsLeftOver() {
        BitWriter out = new BitWriter()
                .bits(ControlMessage.of(MessageType.NETSPEED, 1).toBits())
                .bits(ControlMessage.of(MessageType.JOIN).toBits())
                .uint(0, 64);
        List<ControlMessage> messages =
                ControlMessage.readAll(new BitReader(out.toBits()), Match.UP, Profile.stock(36));
        assertEquals(
                List.of("Netspeed 0", "Join 64"),
                messages.stream()
                        .map(message ->
                                message.type() + " " + message.leftover().length())
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("versions")
    void actorBunches(int version) {
        for (int round = 0; round < 200; round++) {
            Profile profile = Profile.stock(version).with(Gate.DOUBLE_SPAWN_ROTATION, round % 5 == 0);
            Spawn.Transform transform = new Spawn.Transform(
                    vector(), new Rotator(0, random.nextInt(65536) * 360.0 / 65536, 45), vector(), vector());
            Spawn spawn = round % 3 == 0
                    ? null
                    : round % 3 == 1
                            ? Spawn.existing(round * 2L + 3)
                            : new Spawn(1L << 40, 9, version >= 5 ? 3 : 0, transform);
            List<ContentBlock> blocks = new ArrayList<>(List.of(
                    ContentBlock.ofActor(true, bits(random.nextInt(300))),
                    ContentBlock.ofNamed(8, false, Bits.EMPTY),
                    new ContentBlock(
                            ContentBlock.Target.NAMED_SUBOBJECT,
                            false,
                            ObjectRef.named(1, ObjectRef.of(4), "Mesh"),
                            0,
                            0,
                            0,
                            bits(9)),
                    new ContentBlock(
                            ContentBlock.Target.SPAWNED_SUBOBJECT,
                            true,
                            ObjectRef.of(10),
                            7,
                            version >= 18 ? round * 2L : 0,
                            0,
                            bits(17)),
                    ContentBlock.ofDeleted(12, version >= 30 ? 2 : 0)));
            Collections.shuffle(blocks, random);
            ActorBunch content =
                    new ActorBunch(round % 2 == 0 ? List.of() : List.of(5L, 300L), spawn, Bits.EMPTY, blocks);
            Bunch bunch = Bunch.of(3, ChannelType.ACTOR, content.bunchFlags(), content.toBits(Match.DOWN, profile));
            assertEquals(
                    content,
                    ActorBunch.read(new BitReader(bunch.payload()), bunch, Match.DOWN, profile, 0, new GuidCache()));
        }
    }

    private Vector vector() {
        int range = 1 << random.nextInt(24);
        return new Vector(random.nextInt(-range, range) / 10.0, random.nextInt(-range, range) / 10.0, 0);
    }

    @Test
    void outersInACycleGiveABoundedPath() {
        GuidCache names = new GuidCache();
        names.register(ObjectRef.named(3, ObjectRef.of(5), "A"), added -> {});
        names.register(ObjectRef.named(5, ObjectRef.of(3), "B"), added -> {});
        assertEquals("A.B.".repeat(8) + "A", names.path(3));
    }
}
