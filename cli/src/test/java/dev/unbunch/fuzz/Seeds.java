package dev.unbunch.fuzz;

import com.github.luben.zstd.Zstd;
import dev.unbunch.actor.ActorBunch;
import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.cli.Captures;
import dev.unbunch.cli.IrisSession;
import dev.unbunch.cli.ObstacleSamples;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.infer.SearchStep;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.net.Datagram;
import dev.unbunch.replay.Chunk;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.schema.SchemaWriter;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.session.SessionListener;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;

/** Good inputs for each target to start from: the project's own, and the starts of the corpus's files if it is there. */
final class Seeds {
    static final int MAX_BYTES = 48 << 10;

    /** Enough of a dialogue for the decoder to take it for a connection. */
    static final byte[] LOGIN = Dialogue.write(match(Scenario.ARENA).subList(0, 8));

    private static final Path ROOT = Path.of(System.getProperty("unbunch.root"));
    private static final String DIALOGUES = "{ue,trouble,lyra,spellbreak,utcp,custom,third,encrypted}*.pcap";

    private Seeds() {}

    static List<byte[]> of(Target target) throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        switch (target) {
            case CAPTURE, ROUTER -> {
                for (Path file : files("*.{pcap,pcapng,gz,zst,lz4}")) {
                    seeds.add(start(Files.readAllBytes(file), Math.min(5000, target.maxBytes())));
                }
                seeds.addAll(compressed(seeds.get(0)));
            }
            case FRAME -> {
                for (String line : Files.readAllLines(ROOT.resolve("fixtures/frames.hex"))) {
                    String[] fields = line.split(" ", 3);
                    seeds.add(HexFormat.of().parseHex("%04x".formatted(Integer.parseInt(fields[0])) + fields[1]));
                }
            }
            case PACKET -> {
                byte[] whole = Dialogue.write(match(Scenario.ARENA));
                for (int end = LOGIN.length + 500; end < whole.length + 2000; end += 2000) {
                    seeds.add(Arrays.copyOfRange(whole, LOGIN.length, Math.min(end, whole.length)));
                }
            }
            case INFERENCE -> {
                for (Path file : files(DIALOGUES)) {
                    List<Datagram> whole = Captures.read(file);
                    // Without its handshake, a flow takes other steps.
                    for (List<Datagram> flow : List.of(whole, whole.subList(4, whole.size()))) {
                        byte[] dialogue = start(Dialogue.write(flow), target.maxBytes() / 2);
                        seeds.add(ByteBuffer.allocate(SearchStep.CHOICE_BYTES + dialogue.length)
                                .put(SearchStep.bestChoice(Dialogue.read(dialogue)))
                                .put(dialogue)
                                .array());
                    }
                }
            }
            case SEARCH -> {
                for (Path file : files(DIALOGUES)) {
                    seeds.add(start(Dialogue.write(Captures.read(file)), 4000));
                }
            }
            case OBSTACLE -> ObstacleSamples.all().forEach(flow -> seeds.add(start(Dialogue.write(flow), 4000)));
            case ACTOR -> seeds.addAll(actorBunches());
            case IRIS -> {
                int number = 0;
                for (IrisLayout layout : IrisLayout.values()) {
                    BitWriter seed = new BitWriter();
                    for (Bits payload : new IrisSession(layout).samples()) {
                        seed.uint(-payload.length() & 7, 3)
                                .uint(number, 5)
                                .uint(payload.byteLength(), 8)
                                .bits(payload)
                                .alignToByte();
                    }
                    seeds.add(seed.toBits().toBytes());
                    number++;
                }
            }
            case REPLAY, RECORDING -> {
                for (Path file : files("*.{replay,vrf}")) {
                    byte[] bytes = Files.readAllBytes(file);
                    seeds.add(ReplaySeeds.start(bytes, target.maxBytes()));
                    if (target == Target.REPLAY) {
                        seeds.addAll(ReplaySeeds.actors(bytes, target.maxBytes()));
                    }
                }
            }
            case LZB16 -> seeds.addAll(chunks(0x02, "18000000 0e000000 8c02 0009 f2 6162 00 0200 03 616263"));
            case SELKIE ->
                seeds.addAll(chunks(
                        0x0A, "17000000 19000000 8c0a 000015 880013 6162636465666768 8000 8001f8 0000 000000 00"));
            case SCHEMA -> {
                seeds.add(Files.readAllBytes(ROOT.resolve("fixtures/schema-v1.json")));
                seeds.add(Files.readAllBytes(ROOT.resolve("fixtures/schema-v2.json")));
                seeds.add(SchemaWriter.write(ArenaClasses.SCHEMA).getBytes(StandardCharsets.UTF_8));
            }
            case CPP -> seeds.addAll(CppMutationTest.seeds());
            case ASSET -> seeds.addAll(PackageMutationTest.seeds());
            case SERVER ->
                seeds.add(Dialogue.write(match(Scenario.ARENA).stream()
                        .filter(datagram -> datagram.destination().equals(VirtualNetwork.SERVER))
                        .toList()));
        }
        return seeds;
    }

    private static List<byte[]> compressed(byte[] capture) throws IOException {
        ByteArrayOutputStream lz4 = new ByteArrayOutputStream();
        try (OutputStream out = new FramedLZ4CompressorOutputStream(lz4)) {
            out.write(capture);
        }
        return List.of(Zstd.compress(capture), lz4.toByteArray());
    }

    static byte[] start(byte[] bytes, int length) {
        return Arrays.copyOf(bytes, Math.min(length, bytes.length));
    }

    private static List<Path> files(String glob) throws IOException {
        List<Path> found = new ArrayList<>();
        for (String folder : new String[] {"fixtures", System.getenv("UNBUNCH_CORPUS")}) {
            if (folder != null && !folder.isEmpty()) {
                try (Stream<Path> all = Files.walk(ROOT.resolve(folder), 2)) {
                    all.filter(file -> file.getFileSystem()
                                    .getPathMatcher("glob:" + glob)
                                    .matches(file.getFileName()))
                            .sorted()
                            .forEach(found::add);
                }
            }
        }
        return found;
    }

    private static List<Datagram> match(Scenario scenario) {
        return new SimulatedMatch(Dialogue.PROFILE, scenario, NetEmulation.NONE, Dialogue.SEED).play(1, 20);
    }

    private static List<byte[]> actorBunches() {
        List<byte[]> bunches = new ArrayList<>();
        SessionDecoder decoder = new SessionDecoder(new ProfileChoice.Infer(), new SessionListener() {
            @Override
            public void actorBunch(
                    Connection connection, Arrival arrival, Actor actor, Bunch bunch, ActorBunch content) {
                bunches.add(new BitWriter()
                        .uint(Dialogue.PROFILE.networkVersion(), 8)
                        .uint(bunch.flags(), 7)
                        .bit(!arrival.direction().fromServer())
                        .uint(-bunch.payload().length() & 7, 8)
                        .bits(bunch.payload())
                        .toBits()
                        .toBytes());
            }
        });
        match(Scenario.ARENA).forEach(decoder::accept);
        decoder.finish();
        return bunches;
    }

    private static List<byte[]> chunks(int codec, String ownHex) throws IOException {
        List<byte[]> chunks = new ArrayList<>(List.of(HexFormat.of().parseHex(ownHex.replace(" ", ""))));
        for (Path file : files("*.replay")) {
            try (ReplayReader reader = new ReplayReader(Files.newInputStream(file), "seed")) {
                for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
                    byte[] stored = chunk.stored().toBytes();
                    if (reader.fileHeader().compressed()
                            && chunk.kind() != Chunk.Kind.EVENT
                            && stored.length > 16
                            && stored[Target.CODEC_OFFSET] == codec
                            && chunks.size() < 16) {
                        // Only the first piece of LZB16, or the first section of Selkie.
                        ByteBuffer cut = ByteBuffer.wrap(start(stored, codec == 0x02 ? 16 << 10 : MAX_BYTES))
                                .order(ByteOrder.LITTLE_ENDIAN);
                        cut.putInt(0, Math.min(cut.getInt(0), codec == 0x02 ? 16 << 10 : 128 << 10))
                                .putInt(4, 0);
                        if (codec == 0x0A && stored.length > MAX_BYTES) {
                            cut.put(10, (byte) 0)
                                    .put(11, (byte) ((MAX_BYTES - 14) >>> 8))
                                    .put(12, (byte) (MAX_BYTES - 14));
                        }
                        chunks.add(cut.array());
                    }
                }
            }
        }
        return chunks;
    }
}
