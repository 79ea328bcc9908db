package dev.unbunch.live;

import dev.unbunch.ip.FrameEncoder;
import dev.unbunch.ip.LinkType;
import dev.unbunch.net.Datagram;
import dev.unbunch.terminal.CommandException;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the datagrams of several threads to one capture file. A failure is kept for {@link #finish}. */
public final class DatagramLog implements Consumer<Datagram> {
    private final CaptureFile file;
    private final FrameEncoder encoder = new FrameEncoder();
    private volatile @Nullable IOException failure;

    /** The file's link type must be {@link LinkType#RAW}. */
    public DatagramLog(CaptureFile file) {
        this.file = file;
    }

    @Override
    public synchronized void accept(Datagram datagram) {
        try {
            file.write(encoder.encode(datagram), Optional::empty);
        } catch (IOException e) {
            failure = e;
        }
    }

    public synchronized void flush() {
        try {
            file.flush();
        } catch (IOException e) {
            failure = e;
        }
    }

    public boolean hasFailed() {
        return failure != null;
    }

    /** Flushes, and fails if any write has. */
    public synchronized void finish() {
        try {
            file.begin();
        } catch (IOException e) {
            failure = e;
        }
        flush();
        if (failure != null) {
            throw CommandException.failure(file.describe(), failure);
        }
    }
}
