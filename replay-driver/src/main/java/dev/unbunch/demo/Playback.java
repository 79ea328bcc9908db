package dev.unbunch.demo;

import dev.unbunch.replay.Chunk;
import dev.unbunch.replay.ReplayException;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.session.ReplayDecoder;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A recording that is played up to a time, and that can jump to any other through its checkpoints. */
public final class Playback implements Closeable {
    /** Opens the recording from its start, as often as asked. */
    public interface Source {
        ReplayReader open() throws IOException;
    }

    /** Makes the decoder for one run through the recording. A jump may start a new one, with an empty world. */
    public interface Decoders {
        ReplayDecoder decode(ReplayReader reader);
    }

    private final Source source;
    private final Decoders decoders;
    private final List<String> warnings = new ArrayList<>();
    private ReplayReader reader;
    private ReplayDecoder decoder;
    private double position;

    public Playback(Source source, Decoders decoders) throws IOException {
        this.source = source;
        this.decoders = decoders;
        reader = source.open();
        decoder = decoders.decode(reader);
    }

    /** Seconds from the start. */
    public double position() {
        return position;
    }

    /** The time of the next frame; infinite at the end. */
    public double nextTime() throws IOException {
        return decoder.nextTime();
    }

    public void step() throws IOException {
        if (Double.isFinite(nextTime())) {
            position = Math.max(position, nextTime());
            decoder.step();
        }
    }

    /** Decodes every frame up to and including that time. */
    public void playTo(double seconds) throws IOException {
        while (nextTime() <= seconds && Double.isFinite(nextTime())) {
            step();
        }
        position = Double.isFinite(nextTime()) ? Math.max(position, seconds) : position;
    }

    /**
     * Goes to a place from which playing on reaches that time: the last checkpoint at or before it, or else the
     * beginning. The engine's checkpoints leave out actors, so its own recordings are played through instead.
     */
    public void rewindTo(double seconds) throws IOException {
        if (reader.demoHeader().provenance() == null) {
            if (seconds < position) {
                restart();
            }
            return;
        }
        Chunk checkpoint = null;
        try (ReplayReader index = source.open()) {
            for (Chunk chunk = index.next(); chunk != null; chunk = index.next()) {
                if (chunk.kind() == Chunk.Kind.CHECKPOINT && chunk.startMillis() <= seconds * 1000) {
                    checkpoint = chunk;
                }
            }
        }
        restart();
        if (checkpoint != null && !reader.fileHeader().lacksKey()) {
            try {
                decoder.restore(checkpoint);
            } catch (ReplayException e) {
                restart();
                warnings.add("the checkpoint at byte " + checkpoint.offset() + " cannot be read (" + e.getMessage()
                        + "), so playback ran from the start");
            }
        }
    }

    private void restart() throws IOException {
        reader.close();
        reader = source.open();
        decoder = decoders.decode(reader);
        position = 0;
    }

    /** Ends the playback, and returns what could not be read. */
    public List<String> finish() {
        decoder.finish();
        return Stream.concat(warnings.stream(), reader.warnings().stream())
                .distinct()
                .toList();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
