package dev.unbunch.replay;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A recording's frames and side bunches, merged by time. A chunk that cannot be read is skipped from the fault on.
 */
public final class FrameStream {
    private final ReplayReader reader;
    private final FieldExports fields;
    private BitReader sideData = new BitReader(Bits.EMPTY);
    private long sideOffset;
    private @Nullable SideBunch side;
    private BitReader data = new BitReader(Bits.EMPTY);
    private long dataOffset;
    private @Nullable DemoFrame frame;
    private @Nullable Chunk waitingEvents;
    private @Nullable String firstFailure;
    private long failedChunks;
    private long checkpoints;
    private long events;
    private long misfitExports;
    private boolean hasData;
    private boolean ended;
    private long dataToSkip;
    private long skipEventsBefore;

    /** Field exports are added to {@code fields} as their frames are read. */
    public FrameStream(ReplayReader reader, FieldExports fields) {
        this.reader = reader;
        this.fields = fields;
    }

    /** Reads a checkpoint, and passes over what was recorded before it. */
    public Checkpoint resumeAfter(Chunk chunk) throws ReplayException {
        if (!chunk.metadata().matches("\\d{1,9}")) {
            throw new ReplayException("it does not say where playback resumes");
        }
        try {
            Checkpoint checkpoint =
                    Checkpoint.read(new BitReader(chunk.content(reader.fileHeader())), reader.demoHeader(), fields);
            dataToSkip = Integer.parseInt(chunk.metadata());
            skipEventsBefore = chunk.offset();
            return checkpoint;
        } catch (WireException e) {
            throw new ReplayException(describe(e));
        }
    }

    public boolean hasNext() throws IOException {
        while (frame == null) {
            if (data.hasRemaining()) {
                readFrame();
                continue;
            }
            // One event chunk is held at a time: its frames, if it has any, come before the next.
            if (waitingEvents != null && side != null) {
                break;
            }
            Chunk chunk = waitingEvents != null ? waitingEvents : reader.next();
            waitingEvents = null;
            if (chunk == null) {
                ended = true;
                break;
            }
            take(chunk);
        }
        return frame != null || side != null;
    }

    private void take(Chunk chunk) {
        checkpoints += chunk.kind() == Chunk.Kind.CHECKPOINT ? 1 : 0;
        events += chunk.kind() == Chunk.Kind.EVENT ? 1 : 0;
        hasData |= chunk.kind() == Chunk.Kind.DATA;
        try {
            if (chunk.kind() == Chunk.Kind.DATA
                    && dataToSkip-- <= 0
                    && !reader.fileHeader().lacksKey()) {
                dataOffset = chunk.offset();
                data = new BitReader(chunk.content(reader.fileHeader()));
            } else if (chunk.group().equals(SideBunch.GROUP) && chunk.offset() > skipEventsBefore) {
                if (side != null) {
                    waitingEvents = chunk;
                    return;
                }
                sideOffset = chunk.offset();
                sideData = new BitReader(chunk.stored());
                readSide();
            }
        } catch (ReplayException e) {
            fail(chunk.offset(), String.valueOf(e.getMessage()));
        }
    }

    private void readSide() {
        try {
            side = sideData.hasRemaining() ? SideBunch.read(sideData) : null;
        } catch (WireException e) {
            side = null;
            fail(sideOffset, describe(e));
        }
    }

    private void readFrame() {
        try {
            frame = DemoFrame.read(data, reader.demoHeader(), fields, () -> misfitExports++);
        } catch (WireException e) {
            data = new BitReader(Bits.EMPTY);
            fail(dataOffset, describe(e));
        }
    }

    private static String describe(WireException fault) {
        return "at byte " + fault.bitOffset() / 8 + " of its content, " + fault.reason();
    }

    private void fail(long offset, String cause) {
        if (failedChunks++ == 0) {
            firstFailure = "the first is at byte " + offset + ": " + cause;
        }
    }

    /** After {@link #hasNext}: whether a side bunch comes before the next frame. */
    public boolean isSideNext() {
        return frame == null || (side != null && side.time() < frame.time());
    }

    public double nextTime() {
        return isSideNext()
                ? requireNonNull(side).time()
                : requireNonNull(frame).time();
    }

    public SideBunch takeSide() {
        SideBunch taken = requireNonNull(side);
        readSide();
        return taken;
    }

    public DemoFrame takeFrame() {
        DemoFrame taken = requireNonNull(frame);
        frame = null;
        return taken;
    }

    public long checkpoints() {
        return checkpoints;
    }

    /** Adds to the reader's warnings what could not be read. */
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
        if (misfitExports > 0) {
            reader.warn(misfitExports + " of its object exports do not end with their entry, and were left out");
        }
        // In a file that was cut off after its header, that warning is explanation enough.
        if (ended && !hasData && (events + checkpoints > 0 || reader.warnings().isEmpty())) {
            reader.warn("it holds no data chunk, so there are no packets to decode"
                    + (events > 0 ? "; its events (" + events + ") are not replication" : ""));
        }
    }
}
