package dev.unbunch.record;

import dev.unbunch.demo.Playback;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.ReplayDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.OpenSession;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A recording that can be opened again and again. A capture, or standard input, is first put into a temporary one. */
public final class Playable implements Playback.Source, Closeable {
    private final ScratchFolder scratch = ScratchFolder.temporary();
    private final String name;
    private final Path file;

    /** {@code connection} picks one of a capture; null takes its first. */
    public Playable(CaptureFiles given, Decoding decoding, @Nullable Integer connection, Console console)
            throws IOException {
        name = given.label();
        try {
            file = prepare(given.repeatable(scratch, console), decoding, connection, console);
        } catch (IOException | RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    private Path prepare(CaptureFiles files, Decoding decoding, @Nullable Integer connection, Console console)
            throws IOException {
        try (OpenSession session = files.open(console)) {
            if (session.info().recording() != null) {
                if (connection != null && connection != 1) {
                    throw CommandException.usage(name + " is a recording, which has only connection 1");
                }
                return files.files().get(0);
            }
        }
        CaptureRecorder recorder = new CaptureRecorder(files, decoding, console);
        List<Connection> chosen = recorder.choose(connection);
        if (chosen.size() > 1) {
            console.note("Playing connection " + chosen.get(0).id() + " of " + chosen.size()
                    + "; --connection picks another");
        }
        Path recording = scratch.path().resolve("capture.replay");
        recorder.write(Map.of(chosen.get(0).id(), recording), RecordingStyle.TEMPORARY);
        recorder.warnings().forEach(console::warn);
        return recording;
    }

    @Override
    public ReplayReader open() throws IOException {
        InputStream in = Files.newInputStream(file);
        try {
            return new ReplayReader(in, name);
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    public DemoHeader header() throws IOException {
        try (ReplayReader reader = open()) {
            return reader.demoHeader();
        }
    }

    /** The schema that applies to the recording's connection. */
    public Schema schema(Decoding decoding) throws IOException {
        try (ReplayReader reader = open()) {
            return decoding.schemas().apply(new ReplayDecoder(reader, decoding, SessionListener.NONE).connection());
        }
    }

    @Override
    public void close() throws IOException {
        scratch.close();
    }
}
