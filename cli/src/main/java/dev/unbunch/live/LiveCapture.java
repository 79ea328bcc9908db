package dev.unbunch.live;

import static java.util.Objects.requireNonNull;

import dev.unbunch.capture.Frame;
import dev.unbunch.session.CaptureDecoder;
import dev.unbunch.session.Decoding;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.Heap;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a tap's frames to the file and to the live decoder, and keeps both current while the link is idle. */
public final class LiveCapture {
    /** How often the file is flushed, the screen drawn and the wish to stop looked at. */
    private static final long BEAT = 200_000_000;

    private static final int NAMED_FILES = 3;

    private final Tap tap;
    private final @Nullable CaptureFile file;
    private final @Nullable TrailingDecoder decoder;
    private final ConnectionBoard board = new ConnectionBoard();
    private final @Nullable LineQueue events;
    private final Console console;
    private final long maxPackets;
    private Tap.@Nullable Drops drops;
    private @Nullable RuntimeException failure;
    private @Nullable Path reportedOverdue;
    private boolean decoderFailed;

    private long packets;
    private long bytes;

    /** With no file, events are printed. Decoding is left out when nothing needs it. */
    public LiveCapture(Tap tap, @Nullable CaptureFile file, Decoding decoding, long maxPackets, Console console) {
        this.tap = tap;
        this.file = file;
        this.maxPackets = maxPackets;
        this.console = console;
        boolean decodes = file == null || file.rotates() || console.errIsTerminal();
        events = file == null ? new LineQueue(console) : null;
        decoder = decodes
                ? new TrailingDecoder(
                        new CaptureDecoder(
                                decoding, events == null ? board : board.andThen(new EventPrinter(events::add))),
                        Heap.backlogBudget())
                : null;
        if (decoder != null) {
            // A relay has not loaded the bridge to native code.
            decoder.start(tap instanceof InterfaceTap ? Background::enter : () -> {});
        }
    }

    /** Captures until the deadline, the packet limit or {@code stop}. */
    public void run(long deadline, BooleanSupplier stop) throws IOException {
        try {
            while (!stop.getAsBoolean() && WallClock.now() < deadline && beat()) {
                tap.run(this::accept, Math.min(deadline, WallClock.now() + BEAT));
            }
        } finally {
            tap.stop();
            console.clearStatus();
        }
        finish();
        if (events != null) {
            events.finish(stop);
        }
    }

    /** A failure is kept for the main thread, since libpcap's loop would swallow it. */
    synchronized void accept(Frame frame) {
        if (failure != null || packets == maxPackets) {
            return;
        }
        try {
            if (file != null) {
                file.write(frame, () -> requireNonNull(decoder).carriedStates(frame.time()));
            }
            packets++;
            bytes += frame.length();
            if (decoder != null) {
                decoder.add(frame);
            }
        } catch (IOException e) {
            failure = new UncheckedIOException(e);
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    /** Returns whether to go on. */
    boolean beat() throws IOException {
        save(false);
        if (decoder != null) {
            decoder.advanceTo(WallClock.now());
            checkDecoder(decoder);
        }
        if (events != null) {
            events.check();
        }
        warnOfOverdueFile();
        if (decoder != null && console.errIsTerminal()) {
            console.status(Stream.concat(
                            decoder.whileIdle(() -> board.lines(WallClock.now())).stream(),
                            Stream.of(totals() + "; Ctrl-C stops"))
                    .toArray(String[]::new));
        }
        return hasRoom();
    }

    /** The file matters more than the screen, so a decoder's failure ends only a capture that has no file. */
    private void checkDecoder(TrailingDecoder running) {
        Throwable fault = running.failure();
        if (fault != null && file == null) {
            throw CommandException.failure("decoding failed with " + fault + "; capture to a file with -o");
        } else if (fault != null && !decoderFailed) {
            decoderFailed = true;
            console.warn("decoding failed with " + fault + "; the file still gets every packet");
        }
    }

    private void warnOfOverdueFile() {
        Path oldest = oldestOverdue();
        if (oldest != null && !oldest.equals(reportedOverdue)) {
            reportedOverdue = oldest;
            console.warn(oldest
                    + " cannot be removed, perhaps since another program has it open; the ring keeps it until it can");
        }
    }

    private synchronized @Nullable Path oldestOverdue() {
        return file == null ? null : file.oldestOverdue();
    }

    private synchronized boolean hasRoom() {
        return packets < maxPackets;
    }

    /** Saves the last of the file, and ends the decoder. */
    void finish() throws IOException {
        save(true);
        warnOfOverdueFile();
        long skipped = decoder == null ? 0 : decoder.finish();
        if (decoder != null) {
            checkDecoder(decoder);
        }
        if (skipped > 0 && !decoderFailed) {
            console.warn("decoding fell behind and skipped " + Units.count(skipped, "packet")
                    + (file == null ? "; capture to a file with -o" : "; the file has them all"));
        }
        warnOfMissingStates();
    }

    private synchronized void warnOfMissingStates() {
        List<Path> files = file == null ? List.of() : file.withoutStates();
        if (!files.isEmpty()) {
            console.warn("decoding fell behind, so the connections' states are missing from "
                    + files.stream().limit(NAMED_FILES).map(Path::toString).collect(Collectors.joining(", "))
                    + (files.size() > NAMED_FILES
                            ? " and " + Units.count(files.size() - NAMED_FILES, "later file")
                            : "")
                    + "; read alone, such a file lacks the names that were sent before it");
        }
    }

    private synchronized void save(boolean last) throws IOException {
        if (failure != null) {
            throw failure;
        }
        Tap.Drops latest = tap.drops();
        if (file != null) {
            if (last) {
                file.begin();
            }
            if (latest != null && (last || !latest.equals(drops))) {
                file.writeDrops(WallClock.now(), latest.byKernel(), latest.byInterface());
            }
            file.flush();
        }
        drops = latest;
    }

    /** Such as {@code 1,200 packets, 96.0 KB, 0 dropped by the kernel}. */
    public synchronized String totals() {
        return Units.count(packets, "packet") + ", " + Units.bytes((double) bytes)
                + (drops == null ? "" : ", " + Units.count(drops.byKernel()) + " dropped by the kernel");
    }
}
