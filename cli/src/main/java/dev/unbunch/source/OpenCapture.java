package dev.unbunch.source;

import dev.unbunch.capture.Frame;
import dev.unbunch.capture.FrameSource;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.session.CaptureDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Progress;
import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A session's captures, open and ready to be decoded once. */
public final class OpenCapture implements AutoCloseable {
    private final SessionInfo info;
    private final String label;
    private final FrameSource source;
    private final List<Frame> leadingRecords;
    private final @Nullable Frame first;
    private final Progress progress;

    OpenCapture(
            SessionInfo info,
            String label,
            FrameSource source,
            List<Frame> leadingRecords,
            @Nullable Frame first,
            Progress progress) {
        this.info = info;
        this.label = label;
        this.source = source;
        this.leadingRecords = leadingRecords;
        this.first = first;
        this.progress = progress;
    }

    public SessionInfo info() {
        return info;
    }

    /** Decodes to the end, and returns the decoder for its counts. */
    public CaptureDecoder decode(ProfileChoice choice, SessionListener listener) {
        return decodeWhile(choice, listener, () -> true);
    }

    /** Decodes for as long as {@code more} holds. It is asked after each frame. */
    public CaptureDecoder decodeWhile(ProfileChoice choice, SessionListener listener, BooleanSupplier more) {
        CaptureDecoder decoder = new CaptureDecoder(choice, listener);
        leadingRecords.forEach(decoder::accept);
        try {
            for (Frame frame = first; frame != null; frame = more.getAsBoolean() ? source.next() : null) {
                decoder.accept(frame);
            }
        } catch (IOException e) {
            throw CommandException.failure(label, e);
        }
        decoder.finish();
        progress.close();
        return decoder;
    }

    /** What went wrong while reading the files. */
    public List<String> warnings() {
        return source.warnings();
    }

    public long reportedDrops() {
        return source.reportedDrops();
    }

    @Override
    public void close() {
        progress.close();
        try {
            source.close();
        } catch (IOException e) {
            throw CommandException.failure(label, e);
        }
    }
}
