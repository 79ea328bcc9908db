package dev.unbunch.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.DemoFrame;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.Provenance;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.replay.ReplayWriter;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.ReplayDecoder;
import dev.unbunch.session.SessionListener;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlaybackTest {
    private ReplayDecoder decoder;

    /** A frame and a checkpoint at each of five seconds. Without the notes of unbunch it passes for the engine's. */
    private Playback open(boolean withNotes) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ReplayWriter.Sink sink = new ReplayWriter.Sink() {
            @Override
            public void append(byte[] bytes) {
                out.writeBytes(bytes);
            }

            @Override
            public void rewriteStart(byte[] bytes) {}
        };
        Provenance provenance = new Provenance(Provenance.FORMAT, Profile.engine("5.3"), true, "");
        ReplayWriter writer =
                new ReplayWriter(sink, "", 0, new DemoHeader(19, 32, 0, "5.3.2", "", "Yard", 0, provenance));
        for (int second = 1; second <= 5; second++) {
            writer.add(new DemoFrame(second, List.of(), List.of()));
            writer.checkpoint(List.of(), List.of());
        }
        String file = out.toString(ISO_8859_1);
        byte[] bytes = (withNotes ? file : file.replace("unbunch.", "another.")).getBytes(ISO_8859_1);
        return new Playback(
                () -> new ReplayReader(new ByteArrayInputStream(bytes), "test.replay"),
                reader -> decoder =
                        new ReplayDecoder(reader, Decoding.of(new ProfileChoice.Infer()), SessionListener.NONE));
    }

    private long framesDecodedToReach(Playback playback, double seconds) throws IOException {
        playback.rewindTo(seconds);
        playback.playTo(seconds);
        return decoder.frames();
    }

    @Test
    void onlyTheCheckpointsOfUnbunchAreTrusted() throws IOException {
        try (Playback own = open(true)) {
            assertEquals(0, framesDecodedToReach(own, 4.5));
        }
        try (Playback engines = open(false)) {
            assertEquals(4, framesDecodedToReach(engines, 4.5));
            assertEquals(2, framesDecodedToReach(engines, 2.5));
            assertEquals("5.3", decoder.connection().engine());
        }
    }
}
