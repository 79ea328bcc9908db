package dev.unbunch.source;

import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.merge.Analysis;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.TagNames;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.ReplayDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.Progress;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** A {@code .replay} file whose headers have been read. */
public record OpenReplay(SessionInfo info, ReplayReader reader, Progress progress) implements OpenSession {
    /** Reads it to its end, and returns the classes that it names. */
    public Schema learnSchema() throws IOException {
        return readAll(SessionListener.WANTING_UPDATES).learnedSchema();
    }

    /** Reads it to its end, and returns the gameplay tags that it names. */
    public TagNames learnTags() throws IOException {
        return readAll(SessionListener.NONE).learnedTags();
    }

    private ReplayDecoder readAll(SessionListener listener) throws IOException {
        ReplayDecoder decoder = new ReplayDecoder(reader, Decoding.of(new ProfileChoice.Infer()), listener);
        decoder.decodeWhile(() -> true);
        progress.close();
        return decoder;
    }

    /** A recording is one connection, which leaves nothing for a second thread. */
    @Override
    public Outcome decode(Decoding decoding, Analysis analysis) {
        return decodeWhile(decoding, analysis.listener(), () -> true);
    }

    @Override
    public Outcome decodeWhile(Decoding decoding, SessionListener listener, BooleanSupplier more) {
        ReplayDecoder decoder = new ReplayDecoder(reader, decoding, listener);
        decoder.lookAhead();
        WindowTotals totals = new WindowTotals(info, () -> totals(decoder));
        try {
            decoder.decodeWhile(more, totals::reach);
        } catch (IOException e) {
            throw new DataAccessException(info.files().get(0), e);
        }
        progress.close();
        return new Outcome(
                decoder.endTime(),
                decoder.packets(),
                totals(decoder),
                totals.finish(),
                reader.warnings(),
                null,
                0,
                List.of());
    }

    private static Map<String, Long> totals(ReplayDecoder decoder) {
        Map<String, Long> totals = new LinkedHashMap<>();
        totals.put("captured_packets", decoder.packets());
        totals.put("udp_datagrams", 0L);
        totals.put("frames", decoder.frames());
        totals.put("checkpoints", decoder.checkpoints());
        totals.put("export_groups", (long) decoder.exportGroups());

        return totals;
    }

    @Override
    public void close() {
        progress.close();
        try {
            reader.close();
        } catch (IOException e) {
            throw new DataAccessException(info.files().get(0), e);
        }
    }
}
