package dev.unbunch.capture;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Several captures as one, merged by time. A file is open only while its time has come, so a ring of a thousand
 * rotated files costs no more than one.
 */
public final class MergedCapture implements FrameSource {
    /** Opens one of the captures. It may be asked twice, unless the capture {@linkplain Part#repeatable is not}. */
    public interface Opener {
        FrameSource open() throws IOException;
    }

    /** One capture; {@code repeatable} is false for a pipe, which can be read only once. {@code offset} is added to its times. */
    public record Part(Opener opener, boolean repeatable, long offset) {}

    private static final class Cursor implements Comparable<Cursor> {
        final int index;
        final Part part;

        @Nullable
        FrameSource source;

        @Nullable
        Frame frame;

        long time;

        Cursor(int index, Part part) {
            this.index = index;
            this.part = part;
        }

        @Override
        public int compareTo(Cursor other) {
            return time != other.time ? Long.compare(time, other.time) : Integer.compare(index, other.index);
        }
    }

    private final PriorityQueue<Cursor> waiting = new PriorityQueue<>();
    private final List<String> warnings = new ArrayList<>();
    private @Nullable Cursor current;
    private long drops;
    private final Set<CaptureTool> tools = EnumSet.noneOf(CaptureTool.class);

    public MergedCapture(List<Part> parts) throws IOException {
        for (int i = 0; i < parts.size(); i++) {
            Cursor cursor = new Cursor(i, parts.get(i));
            if (advance(cursor)) {
                tools.add(requireNonNull(cursor.source).tool());
                if (parts.get(i).repeatable()) {
                    requireNonNull(cursor.source).close();
                    cursor.source = null;
                    cursor.frame = null;
                }
                waiting.add(cursor);
            }
        }
    }

    @Override
    public @Nullable Frame next() throws IOException {
        if (current != null && advance(current)) {
            waiting.add(current);
        }
        do {
            current = waiting.poll();
        } while (current != null && current.frame == null && !advance(current));
        if (current == null) {
            return null;
        }
        Frame frame = requireNonNull(current.frame);

        // Interfaces of different files are different interfaces.
        int interfaceId = frame.interfaceId() == Frame.NO_INTERFACE
                ? Frame.NO_INTERFACE
                : ((current.index << 16) + frame.interfaceId()) & Integer.MAX_VALUE;
        return new Frame(
                current.time,
                frame.linkType(),
                interfaceId,
                frame.data(),
                frame.offset(),
                frame.length(),
                frame.wireLength());
    }

    /** The capture that the latest frame came from. */
    FrameSource latestSource() {
        return requireNonNull(requireNonNull(current).source);
    }

    private boolean advance(Cursor cursor) throws IOException {
        if (cursor.source == null) {
            cursor.source = cursor.part.opener.open();
        }
        cursor.frame = cursor.source.next();
        if (cursor.frame != null) {
            cursor.time = cursor.frame.time() + cursor.part.offset;
            return true;
        }
        warnings.addAll(cursor.source.warnings());
        drops += cursor.source.reportedDrops();
        cursor.source.close();
        return false;
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public CaptureTool tool() {
        return tools.size() == 1 ? tools.iterator().next() : CaptureTool.OTHER;
    }

    @Override
    public long reportedDrops() {
        return drops;
    }

    @Override
    public void close() throws IOException {
        if (current != null) {
            waiting.add(current);
        }
        for (Cursor cursor : waiting) {
            if (cursor.source != null) {
                cursor.source.close();
            }
        }
    }
}
