package dev.unbunch.session;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.infer.Inference;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.Checkpoint;
import dev.unbunch.replay.Chunk;
import dev.unbunch.replay.DemoFrame;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.replay.ReplayException;
import dev.unbunch.replay.ReplayReader;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Decodes a recording into the same events as a capture: one connection, from the server, in internal-ack mode. */
public final class ReplayDecoder {
    /** A recording has no addresses. */
    private static final Endpoint RECORDER = new Endpoint(0, 0, 0);

    private static final Endpoint VIEWER = RECORDER.withPort(1);

    private final ReplayReader reader;
    private final FieldExports fields = new FieldExports();
    private final RecordedBlocks blocks;
    private final ConnectionDecoder decoder;
    private final long startTime;
    private @Nullable String firstFailure;
    private long failedChunks;
    private long time;
    private long frames;
    private long packets;
    private long checkpoints;

    public ReplayDecoder(ReplayReader reader, ProfileChoice choice, SessionListener listener) {
        this.reader = reader;
        startTime = reader.fileHeader().startTime();
        time = startTime;
        Profile recorded = reader.demoHeader().profile(reader.fileHeader());
        Profile profile =
                choice instanceof ProfileChoice.Infer ? recorded : DemoHeader.internalAck(choice.applyTo(recorded));
        Connection connection = new Connection(
                1,
                datagram(Bits.EMPTY, 1),
                new Inference(recorded, RECORDER, true, false),
                new ProfileChoice.Fixed(profile),
                new GuidCache());
        connection.login().restore("", reader.demoHeader().map());
        blocks = new RecordedBlocks(fields, listener);
        decoder = new ConnectionDecoder(connection, listener.andThen(blocks));
        listener.connectionStarted(connection);
    }

    /** Reads chunks for as long as {@code more} holds, and finishes. Checkpoints are counted and not decoded. */
    public void decodeWhile(BooleanSupplier more) throws IOException {
        for (Chunk chunk = reader.next(); chunk != null; chunk = more.getAsBoolean() ? reader.next() : null) {
            checkpoints += chunk.kind() == Chunk.Kind.CHECKPOINT ? 1 : 0;
            if (chunk.kind() == Chunk.Kind.DATA) {
                accept(chunk);
            }
        }
        finish();
    }

    /** Decodes a data chunk, or a checkpoint from which to start. One that cannot be read is skipped from the fault on. */
    public void accept(Chunk chunk) {
        if (reader.fileHeader().lacksKey()) {
            return;
        }
        try {
            BitReader in = new BitReader(chunk.content(reader.fileHeader()));
            if (chunk.kind() == Chunk.Kind.CHECKPOINT) {
                Checkpoint checkpoint = Checkpoint.read(in, reader.demoHeader(), fields);
                checkpoint.objects().forEach(decoder.connection.objects()::restore);
                accept(checkpoint.frame());
                return;
            }
            while (in.hasRemaining()) {
                accept(DemoFrame.read(in, reader.demoHeader(), fields));
                frames++;
            }
        } catch (ReplayException e) {
            fail(chunk, String.valueOf(e.getMessage()));
        } catch (WireException e) {
            fail(chunk, "at byte " + e.bitOffset() / 8 + " of its content, " + e.reason());
        }
    }

    private void fail(Chunk chunk, String cause) {
        if (failedChunks++ == 0) {
            firstFailure = "the first is at byte " + chunk.offset() + ": " + cause;
        }
    }

    private void accept(DemoFrame frame) {
        // A frame's time is a float, whose digits beyond the microsecond are noise.
        time = startTime + Math.round(frame.time() * 1e6) * 1000;
        decoder.acceptExports(new Arrival(Direction.SERVER_TO_CLIENT, packets + 1, time, packets), frame.exports());
        for (Bits packet : frame.packets()) {
            Datagram datagram = datagram(packet, ++packets);
            decoder.acceptRecorded(datagram, decoder.read(datagram));
        }
    }

    private Datagram datagram(Bits payload, long number) {
        return new Datagram(number, time, RECORDER, VIEWER, payload);
    }

    public void finish() {
        if (reader.fileHeader().lacksKey()) {
            reader.warn(
                    "it is encrypted and holds no key, which is written only when a recording is finished; only its header can be read");
        } else if (reader.fileHeader().live()) {
            reader.warn("the recording was not finished; what it holds so far was read");
        }
        if (firstFailure != null) {
            reader.warn(failedChunks + " of its chunks could not be read to the end; " + firstFailure);
        }
        if (decoder.connection.profile().has(Gate.SCRAMBLED_BLOCKS)) {
            reader.warn("this game scrambles its content blocks, so properties and RPCs were skipped");
        } else if (blocks.unreadableBlocks > 0) {
            reader.warn("in " + blocks.unreadableBlocks
                    + " content blocks, properties or RPCs do not frame and were skipped");
        }
        decoder.finish();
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
        return checkpoints;
    }

    public int exportGroups() {
        return fields.groups();
    }

    /** Top-level entries of the property lists that could be walked. */
    public long propertyUpdates() {
        return blocks.propertyUpdates;
    }
}
