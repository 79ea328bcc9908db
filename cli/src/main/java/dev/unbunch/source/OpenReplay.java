package dev.unbunch.source;

import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.session.ReplayDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Progress;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** A {@code .replay} file whose headers have been read. */
record OpenReplay(SessionInfo info, ReplayReader reader, Progress progress) implements OpenSession {
    @Override
    public Outcome decodeWhile(ProfileChoice choice, SessionListener listener, BooleanSupplier more) {
        ReplayDecoder decoder = new ReplayDecoder(reader, choice, listener);
        try {
            decoder.decodeWhile(more);
        } catch (IOException e) {
            throw CommandException.failure(info.files().get(0), e);
        }
        progress.close();
        Map<String, Long> totals = new LinkedHashMap<>();
        totals.put("captured_packets", decoder.packets());
        totals.put("udp_datagrams", 0L);
        totals.put("frames", decoder.frames());
        totals.put("checkpoints", decoder.checkpoints());
        totals.put("export_groups", (long) decoder.exportGroups());
        totals.put("property_updates", decoder.propertyUpdates());
        return new Outcome(decoder.endTime(), decoder.packets(), totals, reader.warnings(), null, 0);
    }

    @Override
    public void close() {
        progress.close();
        try {
            reader.close();
        } catch (IOException e) {
            throw CommandException.failure(info.files().get(0), e);
        }
    }
}
