package dev.unbunch.redact;

import dev.unbunch.bits.BitCanvas;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.StringSearch;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.Chunk;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.FileHeader;
import dev.unbunch.replay.Provenance;
import dev.unbunch.replay.ReplayCopier;
import dev.unbunch.replay.ReplayException;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.replay.SideBunch;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.ReplayDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.OpenReplay;
import dev.unbunch.task.DataAccessException;
import java.io.IOException;

/** Edits a recording's header, packets and side bunches, which were decoded with that profile. */
record RecordingCopy(
        DemoHeader demo, Profile profile, PacketScrubber packets, CleanBunches bunches, Replacements replacements)
        implements ReplayCopier.Editor {
    /** Says why a recording cannot be redacted, if it cannot. */
    static void check(OpenReplay replay, String label) {
        FileHeader file = replay.reader().fileHeader();
        if (file.lacksKey()) {
            throw new DataAccessException(label
                    + " cannot be redacted: it is encrypted and holds no key, so its players' names cannot be found");
        } else if (replay.reader().demoHeader().profile(file).has(Gate.SCRAMBLED_BLOCKS)) {
            throw new DataAccessException(label
                    + " cannot be redacted: this game scrambles its properties, so its players' names cannot be found");
        }
    }

    /** Decodes the checkpoints, which ordinary decoding passes over. One that cannot be read is left out of the copy. */
    static void decodeCheckpoints(ReplayReader reader, Decoding decoding, SessionListener listener) throws IOException {
        for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
            if (chunk.kind() == Chunk.Kind.CHECKPOINT) {
                try {
                    new ReplayDecoder(reader, decoding, listener).restore(chunk);
                } catch (ReplayException e) { // The copier meets the same fault, and counts it.
                }
            }
        }
    }

    @Override
    public BitCanvas open(Bits content) {
        return new BitCanvas(content).put(content, replacements.apply(content));
    }

    /** A game may note anything in the header, such as the players. */
    @Override
    public void header(Bits content, BitCanvas canvas) {
        Provenance provenance = demo.provenance();
        for (StringSearch.Found found : StringSearch.locate(content)) {
            String text = found.text();
            if (provenance == null && !text.equals(demo.branch()) && !UrlScrubber.isAssetPath(text)) {
                canvas.put(found.characters(), "x".repeat(text.length()));
            } else if (provenance != null && provenance.formatNotes().contains(text)) {
                // A player may be called "engine", and the copy must still open.
                canvas.put(found.characters(), text);
            }
        }
    }

    @Override
    public void packet(Bits packet, BitCanvas canvas) {
        canvas.put(packet, packets.scrub(packet, false, Direction.SERVER_TO_CLIENT, profile, false));
    }

    @Override
    public void sideBunch(SideBunch side, BitCanvas canvas) {
        bunches.scrub(side.bunch(), canvas);
    }
}
