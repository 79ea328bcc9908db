package dev.unbunch.redact;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.Bits;
import dev.unbunch.replay.Chunk;
import dev.unbunch.replay.ReplayException;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.ReplayDecoder;
import dev.unbunch.session.SessionListener;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A recording of ours is stored plainly, and replacements keep their length. So it is copied byte for byte, a chunk at a time. */
final class RecordingCopy {
    private final Path file;
    private final List<Long> chunkStarts = new ArrayList<>();
    private List<String> notes = List.of();

    RecordingCopy(Path file) {
        this.file = file;
    }

    /** Decodes the checkpoints, which ordinary decoding passes over. */
    void survey(ReplayReader reader, Decoding decoding, SessionListener listener) throws IOException {
        notes = requireNonNull(reader.demoHeader().provenance()).formatNotes();
        for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
            chunkStarts.add(chunk.offset());
            if (chunk.kind() == Chunk.Kind.CHECKPOINT) {
                try {
                    ReplayDecoder decoder = new ReplayDecoder(reader, decoding, listener);
                    decoder.restore(chunk);
                    listener.connectionEnded(decoder.connection());
                } catch (ReplayException e) {
                    throw new IOException(
                            "the checkpoint at byte " + chunk.offset() + " cannot be read, so it cannot be redacted: "
                                    + e.getMessage(),
                            e);
                }
            }
        }
        chunkStarts.add(reader.position());
    }

    /** What follows the last whole chunk is left out. */
    void write(Replacements replacements, OutputStream out) throws IOException {
        // A player may be called "engine", and the copy must still open.
        notes.forEach(note -> replacements.keep(Bits.of(note.getBytes(StandardCharsets.UTF_8))));
        try (InputStream in = Files.newInputStream(file)) {
            long at = 0;
            for (long end : chunkStarts) {
                out.write(replacements
                        .apply(Bits.of(in.readNBytes(Math.toIntExact(end - at))))
                        .toBytes());
                at = end;
            }
        }
    }
}
