package dev.unbunch.testing;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.ExportSection;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.BunchSplitter;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.control.UniqueId;
import dev.unbunch.handshake.Cookie;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.handshake.HandshakeType;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.AckRecord;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.packet.PacketInfo;
import dev.unbunch.packet.PacketSequence;
import dev.unbunch.packet.Prefix;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.HandshakeFormat;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;

/** Plays both ends of one connection by script, and records what a tap between them sees. */
public final class Match {
    public static final Direction UP = Direction.CLIENT_TO_SERVER;
    public static final Direction DOWN = Direction.SERVER_TO_CLIENT;
    public static final Endpoint SERVER = Endpoint.ipv4(0xC6336414, 7777);
    public static final Endpoint CLIENT = Endpoint.ipv4(0xC000020A, 50000);
    public static final long START = 1_750_000_000_000_000_000L;

    /** What happens to a packet on its way. */
    public enum Fate {
        DELIVERED,
        LOST_BEFORE_TAP,
        LOST_AFTER_TAP,
        MISSED_BY_TAP
    }

    private static final class Side {
        long next;
        long newestReceived;
        long acked;
        int firstReliable;
        final Set<Long> received = new HashSet<>();
        final Map<Integer, Integer> reliable = new HashMap<>();
    }

    public final List<Datagram> datagrams = new ArrayList<>();
    public final Profile profile;
    public final Cookie cookie;
    public Endpoint client = CLIENT;
    public Endpoint server = SERVER;
    public long time = START;
    private final Map<Direction, Side> sides = Map.of(UP, new Side(), DOWN, new Side());
    private final Random random;
    private final Prefix prefix;

    public Match(Profile profile) {
        this(profile, 6000, 500);
    }

    public Match(Profile profile, int serverSequence, int clientSequence) {
        this.profile = profile;
        random = new Random(serverSequence * 31L + clientSequence);
        cookie = new Cookie(new BitWriter()
                .uint(serverSequence, 16)
                .uint(clientSequence, 16)
                .bits(noise(128))
                .toBits());
        prefix = profile.handshake().hasIds() ? new Prefix(0, 1) : Prefix.ZERO;
        for (Direction direction : Direction.values()) {
            Side side = sides.get(direction);
            side.next = cookie.firstSequence(direction);
            side.firstReliable = cookie.firstSequence(direction);
            side.newestReceived = cookie.firstSequence(direction.reverse()) - 1L;
            side.acked = side.newestReceived;
        }
    }

    public Bits noise(int bits) {
        byte[] bytes = new byte[bits / 8 + 1];
        random.nextBytes(bytes);
        return Bits.of(bytes).slice(0, bits);
    }

    public void tap(Direction direction, Bits payload) {
        time += 10_000_000;
        datagrams.add(new Datagram(
                datagrams.size() + 1,
                time,
                direction == UP ? client : server,
                direction == UP ? server : client,
                payload));
    }

    public Match greet(HandshakeType type, boolean restart, Cookie sent) {
        int version = profile.handshake().version();
        double timestamp = type == HandshakeType.INITIAL ? 0 : type == HandshakeType.ACK ? -1 : 12.5;
        Handshake.Terms terms = version == 0
                ? Handshake.Terms.ORIGINAL
                : new Handshake.Terms(Math.min(version, 3), version, version >= 2 ? 0x12345678 : 0, 0);
        Handshake handshake = new Handshake(
                type,
                restart,
                terms,
                0,
                type == HandshakeType.ACK,
                timestamp,
                sent,
                cookie,
                version == 0 ? Bits.EMPTY : noise(96));
        tap(type.direction(), PacketCodec.write(new Packet.Greeting(prefix, handshake), profile));
        return this;
    }

    public Match handshake() {
        if (profile.handshake() == HandshakeFormat.NONE) {
            return this;
        }
        return greet(HandshakeType.INITIAL, false, Cookie.ZERO)
                .greet(HandshakeType.CHALLENGE, false, cookie)
                .greet(HandshakeType.RESPONSE, false, cookie)
                .greet(HandshakeType.ACK, false, cookie);
    }

    /** The client turns up at another address, and is asked to restart. */
    public Match moveTo(Endpoint address) {
        client = address;
        send(UP, Fate.LOST_AFTER_TAP, List.of());
        Cookie fresh = new Cookie(noise(Cookie.WIDTH));
        return greet(HandshakeType.RESTART_REQUEST, true, Cookie.ZERO)
                .greet(HandshakeType.INITIAL, true, Cookie.ZERO)
                .greet(HandshakeType.CHALLENGE, false, fresh)
                .greet(HandshakeType.RESTART_RESPONSE, true, fresh)
                .greet(HandshakeType.ACK, false, cookie);
    }

    /** Gives reliable bunches their sequence. Sending the result twice is a resend. */
    public List<Bunch> number(Direction direction, List<Bunch> bunches) {
        Side side = sides.get(direction);
        return bunches.stream()
                .map(bunch -> bunch.isReliable()
                        ? bunch.withSequence(side.firstReliable + side.reliable.merge(bunch.channel(), 1, Integer::sum))
                        : bunch)
                .toList();
    }

    public Match send(Direction direction, Bunch... bunches) {
        return send(direction, Fate.DELIVERED, number(direction, List.of(bunches)));
    }

    public Match send(Direction direction, Fate fate, List<Bunch> numbered) {
        Side side = sides.get(direction);
        long sequence = side.next++;
        PacketInfo info = new PacketInfo(250, true, 16, 5);
        PacketHeader header = PacketHeader.sequenceOnly(PacketSequence.wrap(sequence));
        List<AckRecord> acks = new ArrayList<>();
        if (profile.has(Gate.ACK_HISTORY)) {
            BitWriter history = new BitWriter();
            for (int age = 0; age < (side.newestReceived - side.acked > 24 ? 256 : 32); age++) {
                history.bit(side.received.contains(side.newestReceived - age));
            }
            header = new PacketHeader(
                    header.sequence(), PacketSequence.wrap(side.newestReceived), history.toBits(), info);
        } else {
            LongStream.rangeClosed(side.acked + 1, side.newestReceived)
                    .filter(side.received::contains)
                    .forEach(ack -> acks.add(new AckRecord(PacketSequence.wrap(ack), info)));
        }
        if (fate == Fate.DELIVERED || fate == Fate.MISSED_BY_TAP) {
            side.acked = side.newestReceived;
            sides.get(direction.reverse()).received.add(sequence);
            sides.get(direction.reverse()).newestReceived = sequence;
        }
        if (fate == Fate.DELIVERED || fate == Fate.LOST_AFTER_TAP) {
            tap(direction, PacketCodec.write(new Packet.Data(prefix, header, acks, numbered), direction, profile));
        }
        return this;
    }

    public static Bunch control(MessageType type, Object... values) {
        return Bunch.of(
                0,
                ChannelType.CONTROL,
                Bunch.RELIABLE | (type == MessageType.HELLO ? Bunch.OPEN : 0),
                ControlMessage.of(type, values).toBits());
    }

    public static Bunch close(int channel, CloseReason reason) {
        return Bunch.of(channel, channel == 0 ? ChannelType.CONTROL : ChannelType.ACTOR, Bunch.RELIABLE, Bits.EMPTY)
                .closing(reason);
    }

    public Match hello() {
        return send(
                UP,
                profile.has(Gate.HELLO_FEATURES)
                        ? control(MessageType.HELLO, 1, 0x12345678, "", 0)
                        : control(MessageType.HELLO, 1, 0x12345678, ""));
    }

    public Match requestLogin(String player) {
        return hello().send(DOWN, control(MessageType.CHALLENGE, "0A1B2C3D"))
                .send(UP, control(MessageType.LOGIN, "0", "?Name=" + player, UniqueId.offline("example-1"), "NULL"));
    }

    public Match login(String player) {
        return requestLogin(player)
                .send(DOWN, control(MessageType.WELCOME, "/Game/Maps/Yard", "/Script/Yard.YardGameMode", ""))
                .send(UP, control(MessageType.NETSPEED, 100_000), control(MessageType.JOIN));
    }

    /** The fragments that export a class and spawn an actor of it, with one spawned subobject. */
    public List<Bunch> spawn(int channel, String className, Vector location, int payloadBits) {
        long archetype = 101 + channel * 2L;
        ObjectRef export =
                ObjectRef.named(archetype, ObjectRef.named(5, ObjectRef.NULL, "/Script/Yard"), "Default__" + className);
        int classBytes = !className.contains("Controller") ? 0 : profile.has(Gate.CLIENT_HANDSHAKE_ID) ? 9 : 1;
        Spawn.Transform transform = new Spawn.Transform(location, new Rotator(0, 90, 0), Vector.ONE, Vector.ZERO);
        ActorBunch content = new ActorBunch(
                List.of(archetype),
                new Spawn(channel * 4L, archetype, 0, transform),
                Bits.of(new byte[classBytes]),
                List.of(
                        ContentBlock.ofActor(true, noise(payloadBits)),
                        ContentBlock.ofSpawned(channel * 4L + 2, 7, true, noise(41))));
        Bunch whole = Bunch.of(
                channel, ChannelType.ACTOR, Bunch.RELIABLE | content.bunchFlags(), content.toBits(DOWN, profile));
        return number(DOWN, BunchSplitter.split(whole, ExportSection.write(List.of(export), 3000), 3000));
    }

    public Match sendEach(List<Bunch> fragments) {
        fragments.forEach(fragment -> send(DOWN, Fate.DELIVERED, List.of(fragment)));
        return this;
    }

    public Bunch update(Direction direction, int channel, int flags, int payloadBits) {
        ActorBunch content = new ActorBunch(
                List.of(),
                null,
                Bits.EMPTY,
                List.of(ContentBlock.ofNamed(channel * 4L + 2, direction == DOWN, noise(payloadBits))));
        return Bunch.of(channel, ChannelType.ACTOR, flags, content.toBits(direction, profile));
    }

    public Match play(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            send(
                    DOWN,
                    update(DOWN, 4, 0, 40 + random.nextInt(200)),
                    update(DOWN, 3, tick % 4 == 0 ? Bunch.RELIABLE : 0, random.nextInt(30)));
            send(UP, update(UP, 4, 0, 80 + random.nextInt(60)));
        }
        return this;
    }

    /** A handshake, a login, a controller on channel 3 and a pawn on channel 4. */
    public Match join(String player) {
        return handshake()
                .login(player)
                .sendEach(spawn(3, "YardPlayerController", Vector.ZERO, 60))
                .sendEach(spawn(4, "YardPawn", new Vector(100, -200, 0.5), 4000))
                .send(UP);
    }

    /** A whole healthy match. */
    public Match standard() {
        return join("Tester")
                .play(8)
                .sendEach(spawn(5, "YardCrate", new Vector(-1250.5, 40, 88), 20))
                .play(8)
                .send(DOWN, close(5, CloseReason.DORMANCY))
                .send(UP, close(0, CloseReason.DESTROYED))
                .send(DOWN);
    }
}
