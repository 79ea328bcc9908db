package dev.unbunch.driver;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.replay.DemoFrame;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.ReplayWriter;
import dev.unbunch.replay.SideBunch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * The driver that records. Its one connection runs in internal-ack mode, and each tick's packets become a frame. Time
 * is in nanoseconds from the recording's start.
 */
public final class DemoNetDriver extends NetDriver {
    /** Follows the bunches of a recording, so that it can say what a checkpoint must hold. */
    public interface Stream {
        /** Takes a whole bunch in wire form, and returns it as the recording is to hold it. */
        Bunch record(Bunch whole, GuidCache objects);

        /** Bunches that bring an empty world to the present one. */
        List<Bunch> snapshot(GuidCache objects);
    }

    private static final long FLUSH_INTERVAL = DriverSettings.SECOND / 2;
    private static final int FLUSH_BYTES = 1 << 20;

    private final ReplayWriter writer;
    private final Stream stream;
    private final long checkpointInterval;
    private final List<Bits> packets;
    private final List<ObjectRef> exports = new ArrayList<>();
    private final NetConnection connection;
    private long lastFlush;
    private long lastCheckpoint;
    private boolean changed;

    public DemoNetDriver(ReplayWriter writer, Stream stream, long checkpointInterval) {
        this(writer, stream, checkpointInterval, new ArrayList<>());
    }

    private DemoNetDriver(ReplayWriter writer, Stream stream, long checkpointInterval, List<Bits> packets) {
        super(
                DriverSettings.stock(
                        DemoHeader.internalAck(
                                requireNonNull(writer.header().provenance()).wire()),
                        writer.header().checksum()),
                Direction.CLIENT_TO_SERVER,
                (to, payload) -> packets.add(payload),
                new Random(0));
        this.writer = writer;
        this.stream = stream;
        this.checkpointInterval = checkpointInterval;
        this.packets = packets;
        connection = NetConnection.internalAck(settings, outlet, this::record);
    }

    /** What is sent on it is recorded. */
    public NetConnection connection() {
        return connection;
    }

    @Override
    public List<NetConnection> connections() {
        return List.of(connection);
    }

    /** Names an object in this tick's frame, unless the recording has its name. */
    public void export(ObjectRef export) {
        connection
                .objects()
                .register(export, added -> exports.add(connection.objects().export(added.guid())));
    }

    private Bunch record(Bunch whole, List<ObjectRef> needed) {
        needed.forEach(this::export);
        return stream.record(whole, connection.objects());
    }

    /** Keeps a whole bunch of the client or of the control channel beside this tick's frame. */
    public void keep(Direction direction, Bunch bunch) {
        writer.add(new SideBunch(seconds(), direction, bunch));
    }

    private double seconds() {
        return (double) now / DriverSettings.SECOND;
    }

    @Override
    void dispatch(Endpoint from, Packet packet) {
        // A recording has no peer.
    }

    @Override
    void postFlush() {
        if (!packets.isEmpty() || !exports.isEmpty()) {
            writer.add(new DemoFrame(seconds(), exports, packets));
            packets.clear();
            exports.clear();
            changed = true;
        }
        try {
            if (changed && now - lastCheckpoint >= checkpointInterval) {
                lastCheckpoint = now;
                changed = false;
                writeCheckpoint();
            } else if (now - lastFlush >= FLUSH_INTERVAL || writer.pendingBytes() > FLUSH_BYTES) {
                flush();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** It goes through a connection of its own, so the stream's frames neither wait for it nor show it. */
    private void writeCheckpoint() throws IOException {
        List<Bits> reopening = new ArrayList<>();
        NetConnection scratch =
                NetConnection.internalAck(settings, (to, payload) -> reopening.add(payload), (whole, none) -> whole);
        stream.snapshot(connection.objects()).forEach(scratch::send);
        scratch.flush();
        writer.checkpoint(connection.objects().all(), reopening);
    }

    /** Puts every finished tick into the file. Ticks do that twice a second by themselves. */
    public void flush() throws IOException {
        lastFlush = now;
        writer.flush();
    }

    public void finish() throws IOException {
        writer.finish();
    }
}
