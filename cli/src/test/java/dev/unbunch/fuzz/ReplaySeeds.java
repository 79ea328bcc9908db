package dev.unbunch.fuzz;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.Chunk;
import dev.unbunch.replay.DemoFrame;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.replay.FileHeader;
import dev.unbunch.replay.FrameStream;
import dev.unbunch.replay.Provenance;
import dev.unbunch.replay.ReplayException;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.replay.ReplayWriter;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplayDecoder;
import dev.unbunch.session.SessionListener;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Short recordings, cut from long ones and stored plainly so that mutations reach the frames. */
final class ReplaySeeds {
    private static final String DEMO_MAGIC =
            new String(HexFormat.of().parseHex("3da1f52c"), StandardCharsets.ISO_8859_1);
    private static final int FRAMES_READ = 100;
    private static final int BUNCHES_AN_ACTOR = 3;
    private static final int SEEDS_A_FILE = 16;

    /** An actor's first bunches, and the objects and classes that they name. */
    private record Excerpt(List<Bunch> bunches, Set<Long> guids, Set<String> classes) {}

    private ReplaySeeds() {}

    /** The file with no more than the start of its first data chunk. */
    static byte[] start(byte[] file, int length) throws IOException {
        try (ReplayReader reader = open(file)) {
            FileHeader header = reader.fileHeader();
            Chunk chunk = firstData(reader);
            return Seeds.start(
                    chunk == null || header.lacksKey() || !header.compressed()
                            ? file
                            : plain(file, Seeds.start(chunk.content(header).toBytes(), length - 1024)),
                    length);
        } catch (ReplayException e) {
            throw new IOException(e);
        }
    }

    /** A recording for one actor of each class, with only the exports that it needs. A real first frame is far longer. */
    static List<byte[]> actors(byte[] file, int length) throws IOException {
        Map<Actor, Excerpt> excerpts = new LinkedHashMap<>();
        ReplayReader reader = open(file);
        if (reader.fileHeader().variant()) {
            return List.of();
        }
        ReplayDecoder decoder = new ReplayDecoder(reader, Decoding.of(new ProfileChoice.Infer()), collector(excerpts));
        FieldExports fields = new FieldExports();
        FrameStream frames = new FrameStream(open(file), fields);
        while (decoder.frames() < FRAMES_READ && frames.hasNext()) {
            Object unused = frames.isSideNext() ? frames.takeSide() : frames.takeFrame();
            decoder.step();
        }
        decoder.finish();
        byte[] flagless = withoutFlags(file, reader.demoHeader());
        List<byte[]> seeds = new ArrayList<>();
        for (Excerpt excerpt : excerpts.values()) {
            if (excerpt.bunches.stream().anyMatch(bunch -> bunch.payload().byteLength() >= length)) {
                continue;
            }
            byte[] seed = plain(flagless, write(excerpt, fields, decoder.connection()));
            if (seed.length <= length && seeds.size() < SEEDS_A_FILE) {
                seeds.add(seed);
            }
        }
        return seeds;
    }

    private static SessionListener collector(Map<Actor, Excerpt> excerpts) {
        Set<String> classes = new HashSet<>();
        return new SessionListener() {
            @Override
            public void actorBunch(
                    Connection connection, Arrival arrival, Actor actor, Bunch bunch, ActorBunch content) {
                if (actor != null && content != null && content.spawn() != null && classes.add(actor.className())) {
                    excerpts.put(
                            actor,
                            new Excerpt(
                                    new ArrayList<>(),
                                    new TreeSet<>(List.of(
                                            content.spawn().actor(),
                                            content.spawn().archetype())),
                                    new TreeSet<>()));
                }
                Excerpt excerpt = excerpts.get(actor);
                if (excerpt != null
                        && content != null
                        && arrival.direction().fromServer()
                        && excerpt.bunches.size() < BUNCHES_AN_ACTOR) {
                    excerpt.bunches.add(
                            bunch.forwarded(true).withPayload(bunch.payload().copy()));
                    content.blocks()
                            .forEach(block -> excerpt.guids.addAll(
                                    List.of(block.subobject().guid(), block.classGuid())));
                }
            }

            @Override
            public boolean wantsUpdates() {
                return true;
            }

            @Override
            public void updated(Connection connection, ObjectUpdate update) {
                Excerpt excerpt = excerpts.get(update.object().actor());
                if (excerpt != null && update.object().label() != null) {
                    excerpt.classes.add(update.object().label());
                }
            }
        };
    }

    /** The content of a data chunk, with a frame for each bunch. */
    private static byte[] write(Excerpt excerpt, FieldExports fields, Connection connection) throws IOException {
        Profile profile = connection.profile();
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ReplayWriter.Sink sink = new ReplayWriter.Sink() {
            @Override
            public void append(byte[] bytes) {
                file.writeBytes(bytes);
            }

            @Override
            public void rewriteStart(byte[] bytes) {
                throw new AssertionError("the file is never finished");
            }
        };
        ReplayWriter writer = new ReplayWriter(
                sink,
                "",
                0,
                DemoHeader.of(
                        new Provenance(Provenance.FORMAT, Profile.stock(profile.networkVersion()), false, ""), 0, ""));
        fields.all().stream()
                .filter(group ->
                        excerpt.classes.contains(group.name().replaceFirst(":.*|" + FieldExports.NET_CACHE, "")))
                .forEach(writer.fields()::add);
        List<ObjectRef> exports = excerpt.guids.stream()
                .filter(guid -> connection.objects().get(guid) != null)
                .map(connection.objects()::export)
                .toList();
        for (int i = 0; i < excerpt.bunches.size(); i++) {
            BitWriter packet = new BitWriter();
            if (!profile.has(Gate.ACK_HISTORY)) {
                packet.bit(false);
            }
            excerpt.bunches.get(i).write(packet, profile);
            writer.add(new DemoFrame(
                    i,
                    i == 0 ? exports : List.of(),
                    List.of(packet.bit(true).alignToByte().toBits())));
        }
        writer.flush();
        ReplayReader written = open(file.toByteArray());
        try {
            return firstData(written).content(written.fileHeader()).toBytes();
        } catch (ReplayException e) {
            throw new IOException(e);
        }
    }

    /** The frames that a {@link ReplayWriter} makes go with no flags. They follow the level's name and time. */
    private static byte[] withoutFlags(byte[] file, DemoHeader header) {
        String text = new String(file, StandardCharsets.ISO_8859_1);
        int flags = text.indexOf(header.map() + '\0', text.indexOf(DEMO_MAGIC))
                + header.map().length()
                + 1
                + Integer.BYTES;
        byte[] changed = file.clone();
        changed[flags] = 0;
        return changed;
    }

    /** A file header of version 1 has no flags, and its data chunks no sizes of their own. */
    private static byte[] plain(byte[] file, byte[] content) {
        int headerChunk = new String(file, StandardCharsets.ISO_8859_1).indexOf(DEMO_MAGIC) - 8;
        int size = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(headerChunk + 4);
        return new BitWriter()
                .bits(Bits.ofBytes(file, 0, 4))
                .int32(1)
                .bits(Bits.of(new byte[20]))
                .bits(Bits.ofBytes(file, headerChunk, 8 + size))
                .int32(1)
                .int32(content.length)
                .bits(Bits.of(content))
                .toBits()
                .toBytes();
    }

    private static ReplayReader open(byte[] file) throws IOException {
        return new ReplayReader(new ByteArrayInputStream(file), "seed");
    }

    private static Chunk firstData(ReplayReader reader) throws IOException {
        Chunk chunk = reader.next();
        while (chunk != null && chunk.kind() != Chunk.Kind.DATA) {
            chunk = reader.next();
        }
        return chunk;
    }
}
