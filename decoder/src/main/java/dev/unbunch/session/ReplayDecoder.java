package dev.unbunch.session;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.api.Internal;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.cipher.Keys;
import dev.unbunch.connection.ConnectionDecoder;
import dev.unbunch.infer.Inference;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.recorded.NamedValues;
import dev.unbunch.recorded.SchemaLearner;
import dev.unbunch.replay.Checkpoint;
import dev.unbunch.replay.Chunk;
import dev.unbunch.replay.DemoFrame;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.replay.FrameStream;
import dev.unbunch.replay.ReplayException;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.replay.SideBunch;
import dev.unbunch.replication.ClassSources;
import dev.unbunch.replication.ReplicationFormat;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.TagNames;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** Decodes a recording, frame by frame, into the same events as a capture: one connection in internal-ack mode. */
public final class ReplayDecoder {
    /** A recording has no addresses. */
    private static final Endpoint RECORDER = new Endpoint(0, 0, 0);

    private static final Endpoint VIEWER = RECORDER.withPort(1);

    private final ReplayReader reader;
    private final FieldExports fields = new FieldExports();
    private final FrameStream stream;
    private final NamedValues values;

    private final Connection connection;
    private final ClassSources classes;
    private final ConnectionDecoder decoder;
    private final long startTime;
    private boolean partialFlagsInDoubt;
    private long time;
    private long frames;
    private long packets;

    public ReplayDecoder(ReplayReader reader, Decoding decoding, SessionListener listener) {
        ProfileChoice choice = decoding.profile();
        this.reader = reader;
        stream = new FrameStream(reader, fields);
        startTime = reader.fileHeader().startTime();
        time = startTime;
        DemoHeader header = reader.demoHeader();
        Profile recorded = header.profile(reader.fileHeader());
        boolean stated = choice instanceof ProfileChoice.Infer;
        Profile profile = stated ? recorded : DemoHeader.internalAck(choice.applyTo(recorded));
        partialFlagsInDoubt = stated && header.provenance() == null && profile.has(Gate.CUSTOM_EXPORTS);
        connection = new Connection(
                1,
                datagram(Bits.EMPTY, 1),
                new Inference(recorded, RECORDER, true, false),
                new ProfileChoice.Fixed(profile),
                new GuidCache(),
                new Decryption(Keys.NONE));
        connection.noteRecording(header);
        values = new NamedValues(fields, profile, connection.objects());

        classes = new ClassSources(decoding.schemas());
        decoder = ConnectionDecoder.start(
                connection,
                listener,
                classes,
                link -> header.isWireForm()
                        ? ReplicationFormat.classic(link, classes)
                        : ReplicationFormat.recorded(link, classes, values));
    }

    /** Lets the first updates of a class wait for later ones, as {@link SessionListener#updated} says. It must be the first call. */
    @Internal
    public void lookAhead() {
        classes.lookAhead();
    }

    /** Starts from a checkpoint of this recording instead of its beginning. It must be the first call. */
    public void restore(Chunk chunk) throws ReplayException {
        Checkpoint checkpoint = stream.resumeAfter(chunk);
        checkpoint.objects().forEach(connection.objects()::restore);
        accept(checkpoint.frame());
    }

    /** Decodes for as long as {@code more} holds, and finishes. Checkpoints are counted and not decoded. */
    public void decodeWhile(BooleanSupplier more) throws IOException {
        decodeWhile(more, next -> {});
    }

    /** {@code clock} is told each frame's time before the frame is decoded. */
    @Internal
    public void decodeWhile(BooleanSupplier more, LongConsumer clock) throws IOException {
        while (stream.hasNext() && more.getAsBoolean()) {
            clock.accept(timeOf(stream.nextTime()));
            step();
        }
        finish();
    }

    /** The time of what {@link #step} would decode, in seconds from the start; infinite at the end. */
    public double nextTime() throws IOException {
        return stream.hasNext() ? stream.nextTime() : Double.POSITIVE_INFINITY;
    }

    /** Decodes one frame, or one bunch of the client's side. */
    public void step() throws IOException {
        if (!stream.hasNext()) {
            return;
        }
        if (stream.isSideNext()) {
            SideBunch side = stream.takeSide();
            time = timeOf(side.time());
            decoder.acceptSide(new Arrival(side.direction(), Math.max(1, packets), time, packets), side.bunch());
        } else {
            accept(stream.takeFrame());
            frames++;
        }
    }

    /** A recorded time is a float, whose digits beyond the microsecond are noise. */
    private long timeOf(double seconds) {
        return startTime + Math.round(seconds * 1e6) * 1000;
    }

    private void accept(DemoFrame frame) {
        time = timeOf(frame.time());
        decoder.acceptExports(new Arrival(Direction.SERVER_TO_CLIENT, packets + 1, time, packets), frame.exports());
        for (Bits payload : frame.packets()) {
            Datagram datagram = datagram(payload, ++packets);
            Packet packet = decoder.read(datagram);
            decoder.acceptRecorded(datagram, partialFlagsInDoubt ? settlePartialFlags(datagram, packet) : packet);
        }
    }

    /** Recordings of 5.5 and later are reported both with and without the third partial flag. */
    private Packet settlePartialFlags(Datagram datagram, Packet asStated) {
        Profile twoFlags = connection.profile().with(Gate.CUSTOM_EXPORTS, false);
        Packet packet = asStated instanceof Packet.Data
                ? asStated
                : PacketCodec.read(datagram, Direction.SERVER_TO_CLIENT, twoFlags);
        if (!(packet instanceof Packet.Data data) || data.bunches().stream().noneMatch(Bunch::isPartial)) {
            return asStated;
        }
        partialFlagsInDoubt = false;
        if (!(asStated instanceof Packet.Data)) {
            connection.tracker().fix(twoFlags);
        }
        return packet;
    }

    private Datagram datagram(Bits payload, long number) {
        return new Datagram(number, time, RECORDER, VIEWER, payload);
    }

    /** Adds to the reader's warnings what was skipped, and ends the connection. */
    public void finish() {
        stream.finish();
        if (connection.profile().has(Gate.SCRAMBLED_BLOCKS)) {
            reader.warn("this game scrambles its content blocks, so properties and RPCs were skipped");
        } else if (values.unframed() > 0) {
            reader.warn(
                    "in " + values.unframed() + " content blocks, properties or RPCs do not frame and were skipped");
        }
        decoder.finish();
    }

    public Connection connection() {
        return connection;
    }

    /** The time of the latest frame, in nanoseconds since the Unix epoch. */
    public long endTime() {
        return time;
    }

    public long frames() {
        return frames;
    }

    public long packets() {
        return packets;
    }

    public long checkpoints() {
        return stream.checkpoints();
    }

    public int exportGroups() {
        return fields.groups();
    }

    /** The classes that the frames so far have shown, for live captures. The listener must have wanted blocks. */
    public Schema learnedSchema() {
        return SchemaLearner.learn(values, reader.demoHeader().provenance() != null);
    }

    /** The gameplay tags that the frames so far have named. */
    @Internal
    public TagNames learnedTags() {
        return SchemaLearner.learnTags(fields);
    }
}
