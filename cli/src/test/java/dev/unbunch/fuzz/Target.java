package dev.unbunch.fuzz;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.Vector;
import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.arena.PracticeServer;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.capture.CaptureReader;
import dev.unbunch.capture.Frame;
import dev.unbunch.cli.IrisSession;
import dev.unbunch.codec.TagForm;
import dev.unbunch.diagnose.Diagnoser;
import dev.unbunch.diagnose.Overrides;
import dev.unbunch.dissect.AllPackets;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.infer.SearchStep;
import dev.unbunch.ip.FrameDecoder;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.layout.ClassDecoder;
import dev.unbunch.layout.Linker;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.obstacle.ForeignFlows;
import dev.unbunch.obstacle.Obstacle;
import dev.unbunch.obstacle.OpaquePackets;
import dev.unbunch.obstacle.WebSocketFlows;
import dev.unbunch.profile.Layer;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.Chunk;
import dev.unbunch.replay.FileHeader;
import dev.unbunch.replay.ReplayException;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.SchemaReader;
import dev.unbunch.schema.SchemaWriter;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.session.CaptureDecoder;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.ReplayDecoder;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.Decompressors;
import dev.unbunch.source.SessionIds;
import dev.unbunch.source.SessionInfo;
import dev.unbunch.table.RowCollector;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import dev.unbunch.text.RowWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;

/** What is fuzzed. Each takes any bytes, and may fail only in the ways that its callers report as bad input. */
enum Target {
    /** A pcap or pcapng file, compressed or not, as far as its datagrams. */
    CAPTURE {
        @Override
        void run(byte[] input) throws IOException {
            try (CaptureReader reader = Decompressors.open(new ByteArrayInputStream(input), "input")) {
                FrameDecoder decoder = new FrameDecoder();
                for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
                    checkDatagrams(decoder, frame);
                }
                decoder.finish();
            }
        }
    },

    /** The same file through the router, the search for profiles and the connections. It takes milliseconds. */
    ROUTER {
        @Override
        void run(byte[] input) throws IOException {
            try (CaptureReader reader = Decompressors.open(new ByteArrayInputStream(input), "input")) {
                new CaptureDecoder(INFER, SessionListener.NONE).decode(reader);
            }
        }
    },

    /** Two bytes of link type, then a frame. It is read whole, and then as a snap length would halve it. */
    FRAME {
        @Override
        void run(byte[] input) {
            if (input.length < 2) {
                return;
            }
            FrameDecoder decoder = new FrameDecoder();
            int linkType = ByteBuffer.wrap(input).getChar();
            for (byte[] bytes : List.of(input, Arrays.copyOf(input, 1 + input.length / 2))) {
                checkDatagrams(decoder, new Frame(0, linkType, 0, bytes, 2, bytes.length - 2, input.length - 2));
            }
        }
    },

    /** A {@link Dialogue} that follows a sound login, through diagnosis and every table. */
    PACKET {
        @Override
        void run(byte[] input) {
            observe(ByteBuffer.allocate(Seeds.LOGIN.length + input.length)
                    .put(Seeds.LOGIN)
                    .put(input)
                    .array());
        }
    },

    /** The choice of a {@link SearchStep}, then a dialogue. */
    INFERENCE {
        @Override
        void run(byte[] input) {
            if (input.length > SearchStep.CHOICE_BYTES) {
                SearchStep.run(input, Dialogue.read(Arrays.copyOfRange(input, SearchStep.CHOICE_BYTES, input.length)));
            }
        }
    },

    /** A whole dialogue, through the whole search and every table. A damaged one takes thousands of steps. */
    SEARCH {
        @Override
        void run(byte[] input) {
            observe(input);
        }
    },

    /** A dialogue, to every recogniser of an obstacle: as a foreign flow, as TCP segments and as opaque packets. */
    OBSTACLE {
        @Override
        void run(byte[] input) {
            recognise(Dialogue.read(input));
        }
    },

    /** A byte each for the network version, the flags and the unused bits; then the payload of an actor's bunch. */
    ACTOR {
        @Override
        void run(byte[] input) {
            if (input.length < 4) {
                return;
            }
            Profile profile = Profile.stock(Math.floorMod(input[0], Profile.NEWEST_NETWORK_VERSION + 1));
            Bits payload = Bits.of(input).slice(24, input.length * 8 - 24 - (input[2] & 7));
            Bunch bunch = Bunch.of(3, ChannelType.ACTOR, input[1] & (Bunch.OPEN | Bunch.MUST_BE_MAPPED), payload);
            Direction direction = input[1] < 0 ? Direction.CLIENT_TO_SERVER : Direction.SERVER_TO_CLIENT;
            for (ContentBlock block : ActorBunch.read(
                            new BitReader(payload), bunch, direction, profile, 0, new GuidCache())
                    .blocks()) {
                decode(ArenaClasses.SCHEMA, profile, block);
                decode(StockClasses.of(profile.release()).all(), profile, block);
            }
        }
    },

    /** Iris bunches of the server, each a byte for its unused bits and a byte for its length first, through every table. */
    IRIS {
        @Override
        void run(byte[] input) {
            List<Bits> payloads = new ArrayList<>();
            for (int at = 0; at + 2 < input.length; at += 2 + (input[at + 1] & 0xFF)) {
                Bits bytes = Bits.ofBytes(input, at + 2, Math.min(input[at + 1] & 0xFF, input.length - at - 2));
                payloads.add(bytes.slice(0, Math.max(0, bytes.length() - (input[at] & 7))));
            }
            tabulate(listener -> {
                SessionDecoder decoder =
                        new SessionDecoder(Decoding.of(new ProfileChoice.Fixed(Dialogue.PROFILE)), listener);
                List<IrisLayout> layouts = List.of(IrisLayout.values());
                new IrisSession(layouts.get(input.length == 0 ? 0 : (input[0] >>> 3 & 3) % layouts.size()))
                        .then(payloads)
                        .forEach(decoder::accept);
                decoder.finish();
            });
        }
    },
    /** A short {@code .replay} file, through every table and into a learned schema. */
    REPLAY {
        @Override
        void run(byte[] input) throws IOException {
            ReplayReader reader = new ReplayReader(new ByteArrayInputStream(input), "input");
            tabulate(listener -> {
                try {
                    ReplayDecoder decoder = new ReplayDecoder(reader, WITH_SCHEMA, listener);
                    decoder.decodeWhile(() -> true);
                    SchemaWriter.write(decoder.learnedSchema());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
    },

    /** A long one, whose actors and exports bear on each other. It takes milliseconds. */
    RECORDING {
        @Override
        void run(byte[] input) throws IOException, ReplayException {
            REPLAY.run(input);
        }
    },

    /** A stored chunk, with its codec forced. */
    LZB16 {
        @Override
        void run(byte[] input) throws ReplayException {
            expand(input, 0x02);
        }
    },

    SELKIE {
        @Override
        void run(byte[] input) throws ReplayException {
            expand(input, 0x0A);
        }
    },

    /** A schema file. One that is accepted must decode, and must be read back from what it is written as. */
    SCHEMA {
        @Override
        void run(byte[] input) throws IOException {
            Schema schema = SchemaReader.read(input);
            decode(schema, Dialogue.PROFILE, ContentBlock.ofActor(true, Bits.of(input)));
            try {
                SchemaReader.read(SchemaWriter.write(schema).getBytes(StandardCharsets.UTF_8));
            } catch (IOException e) {
                throw new AssertionError("what was written cannot be read", e);
            }
        }
    },

    /** A project's C++ file. */
    CPP {
        @Override
        void run(byte[] input) {
            CppMutationTest.run(input);
        }
    },

    /** An uncooked package. */
    ASSET {
        @Override
        void run(byte[] input) {
            PackageMutationTest.run(input);
        }
    },

    /** The client's side of a {@link Dialogue}, a tick at a time, to a practice server whose cookies are known. */
    SERVER {
        @Override
        void run(byte[] input) {
            serve(input);
        }
    };

    static final int CODEC_OFFSET = 9;

    private static final SessionInfo SESSION =
            new SessionInfo(new SessionIds("fuzz", "fuzz-redacted", null), List.of("input"), Dialogue.START, null);
    private static final ProfileChoice INFER = new ProfileChoice.Infer();
    private static final Decoding WITH_SCHEMA = new Decoding(INFER, connection -> ArenaClasses.SCHEMA);
    private static final FileHeader COMPRESSED = new FileHeader(false, 5, "", false, 0, true, false, Bits.EMPTY);

    abstract void run(byte[] input) throws IOException, ReplayException;

    /** The longest input that the fuzzer makes. */
    int maxBytes() {
        return switch (this) {
            case CAPTURE, INFERENCE, REPLAY -> 2 << 10;
            default -> Seeds.MAX_BYTES;
        };
    }

    /** Returns whether the input was taken. Anything that it throws is a fault. */
    boolean accepts(byte[] input) {
        try {
            run(input);
            return true;
        } catch (IOException | ReplayException e) {
            return false;
        } catch (WireException e) {
            if (this != ACTOR) {
                throw new AssertionError("damage was not contained", e);
            }
            return false;
        }
    }

    /** Returns the server's log. */
    static List<String> serve(byte[] input) {
        List<String> log = new ArrayList<>();
        long now = Dialogue.START;
        PracticeServer server = new PracticeServer(
                ArenaClasses.settings(Dialogue.PROFILE),
                Scenario.ARENA,
                SimulatedMatch.BOTS,
                Dialogue.SEED,
                (to, payload) -> {},
                new Random(Dialogue.SEED),
                now,
                log::add);
        for (Datagram datagram : Dialogue.read(input)) {
            while (now < datagram.time()) {
                now += VirtualNetwork.TICK;
                server.tick(now);
            }
            if (datagram.destination().equals(VirtualNetwork.SERVER)) {
                server.driver().receive(datagram.source(), datagram.payload());
            }
        }
        server.tick(now + VirtualNetwork.TICK);
        return log;
    }

    private static void checkDatagrams(FrameDecoder decoder, Frame frame) {
        for (Datagram one = decoder.decode(frame); one != null; one = decoder.next(frame)) {
            if (one.payload().byteLength() > one.size()) {
                throw new AssertionError("a payload is longer than its datagram");
            }
        }
    }

    private static void recognise(List<Datagram> datagrams) {
        if (!datagrams.isEmpty()) {
            new ForeignFlows().judge(datagrams);
        }
        WebSocketFlows webSockets = new WebSocketFlows();
        datagrams.forEach(one -> webSockets.add(one.number(), one.source(), one.destination(), one.payload()));
        webSockets.sightings();
        for (List<Layer> layers : List.of(
                List.<Layer>of(), List.of(Layer.FLAG_BIT, Layer.FLAG_BIT), List.of(Layer.FLAG_BYTE, Layer.FLAG_BIT))) {
            Profile profile = Dialogue.PROFILE.toBuilder().layers(layers).build();
            OpaquePackets packets = new OpaquePackets();
            datagrams.forEach(one -> packets.add(one, one.direction(VirtualNetwork.SERVER), profile));
            Obstacle obstacle = packets.obstacle();
            if ((obstacle == Obstacle.OODLE) != (packets.compression() != null)) {
                throw new AssertionError("the saving does not go with " + obstacle);
            }
        }
    }

    private static void observe(byte[] input) {
        try (AllPackets trees = new AllPackets(SESSION)) {
            tabulate(listener -> {
                SessionDecoder decoder = new SessionDecoder(WITH_SCHEMA, listener.andThen(trees.listener()));
                Dialogue.read(input).forEach(decoder::accept);
                decoder.finish();
            });
            while (trees.nextNumber() != Long.MAX_VALUE) {
                trees.next();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void tabulate(Consumer<SessionListener> decode) {
        Map<Table<?>, RowWriter> nowhere = new HashMap<>();
        Tables.ALL.forEach(table -> nowhere.put(table, row -> {}));
        RowCollector rows = new RowCollector(SESSION, nowhere);
        Diagnoser diagnosis = new Diagnoser(SESSION, Overrides.NONE);
        decode.accept(diagnosis.listener().andThen(rows.listener()));
        diagnosis.finish(Dialogue.START + 60 * DriverSettings.SECOND);
        rows.finish(diagnosis);
    }

    private static void decode(Schema schema, Profile profile, ContentBlock block) {
        Linker linker = new Linker(schema, profile);
        schema.classes().keySet().forEach(name -> decode(new ClassDecoder(linker.codec(name)), block));
    }

    private static void decode(ClassDecoder decoder, ContentBlock block) {
        try {
            decoder.read(block, new ClassDecoder.KnownOrigin(Vector.ONE, true), new TagForm.Indexes(9), null);
        } catch (WireException e) {
            // The block is not of this class.
        }
    }

    private static void expand(byte[] input, int codec) throws ReplayException {
        byte[] stored = Arrays.copyOf(input, Math.max(input.length, CODEC_OFFSET + 1));
        stored[CODEC_OFFSET] = (byte) codec;
        new Chunk(Chunk.Kind.DATA, 0, "", 0, "", Bits.of(stored)).content(COMPRESSED);
    }
}
