package dev.unbunch.source;

import dev.unbunch.capture.Frame;
import dev.unbunch.capture.FrameSource;
import dev.unbunch.ip.FrameCounts;
import dev.unbunch.merge.Analysis;
import dev.unbunch.merge.ShardThreads;
import dev.unbunch.route.Workers;
import dev.unbunch.session.CaptureDecoder;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.SessionListener;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.Progress;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A session's captures, open and ready to be decoded once. */
public final class OpenCapture implements OpenSession {
    private final SessionInfo info;
    private final String label;
    private final FrameSource source;
    private final Deque<Frame> readAhead;
    private final Progress progress;
    private final int threads;

    OpenCapture(
            SessionInfo info, String label, FrameSource source, List<Frame> readAhead, Progress progress, int threads) {
        this.threads = threads;
        this.info = info;
        this.label = label;
        this.source = source;
        this.readAhead = new ArrayDeque<>(readAhead);
        this.progress = progress;
    }

    @Override
    public SessionInfo info() {
        return info;
    }

    /** The next record, for a caller that does not decode. Null at the end. */
    public @Nullable Frame next() throws IOException {
        return readAhead.isEmpty() ? source.next() : readAhead.remove();
    }

    @Override
    public Outcome decode(Decoding decoding, Analysis analysis) {
        if (threads == 1) {
            return decodeWhile(decoding, analysis.listener(), () -> true);
        }
        try (ShardThreads workers = new ShardThreads(threads)) {
            return feed(new CaptureDecoder(decoding, shard -> analysis.listener(workers), workers), () -> true);
        }
    }

    @Override
    public Outcome decodeWhile(Decoding decoding, SessionListener listener, BooleanSupplier more) {
        return feed(new CaptureDecoder(decoding, shard -> listener, Workers.NONE), more);
    }

    private Outcome feed(CaptureDecoder decoder, BooleanSupplier more) {

        WindowTotals totals = new WindowTotals(info, () -> totals(decoder));
        try (OverflowFiles overflow = new OverflowFiles()) {
            decoder.session().overflowTo(overflow);
            for (Frame frame = next(); frame != null; frame = more.getAsBoolean() ? next() : null) {
                if (frame.isPacket()) {
                    totals.reach(decoder.corrected(frame.time()));
                }
                decoder.accept(frame);
            }
            decoder.finish();
            overflow.decode(decoder.session(), () -> {
                progress.advance(0);
                return more.getAsBoolean();
            });
        } catch (IOException e) {
            throw new DataAccessException(label, e);
        }
        progress.close();
        FrameCounts frames = decoder.frameCounts();
        return new Outcome(
                decoder.endTime(),
                frames.frames(),
                totals(decoder),
                totals.finish(),
                source.warnings(),
                frames,
                decoder.evictedConnections(),
                decoder.sightings());
    }

    private Map<String, Long> totals(CaptureDecoder decoder) {
        Map<String, Long> totals = new LinkedHashMap<>();
        totals.put("captured_packets", decoder.frameCounts().packets());
        totals.put("udp_datagrams", decoder.frameCounts().udp());
        totals.put("tap_duplicates", decoder.tapDuplicates());
        totals.put("capture_drops", source.reportedDrops());
        return totals;
    }

    @Override
    public void close() {
        progress.close();
        try {
            source.close();
        } catch (IOException e) {
            throw new DataAccessException(label, e);
        }
    }
}
