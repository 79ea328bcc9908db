package dev.unbunch.live;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.capture.Frame;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.ip.LinkType;
import dev.unbunch.session.CaptureDecoder;
import dev.unbunch.session.Connection;
import dev.unbunch.session.SessionListener;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The decoder's own thread is never started, so it is as far behind as it can be. */
class TrailingDecoderTest {
    private static TrailingDecoder behindASession(SessionListener listener) throws IOException {
        TrailingDecoder decoder =
                new TrailingDecoder(new CaptureDecoder(new ProfileChoice.Infer(), listener), Long.MAX_VALUE);
        // The session's end would close its connection.
        List<Frame> frames = CaptureFileTest.frames();
        frames.subList(0, frames.size() / 2).forEach(decoder::add);
        return decoder;
    }

    @Test
    void aRingsStatesTakeInWhatStillWaits() throws IOException {
        TrailingDecoder decoder = behindASession(SessionListener.NONE);

        assertEquals(1, decoder.carriedStates(0).orElseThrow().size());
        assertEquals(0, decoder.finish());
    }

    @Test
    void aDecoderThatIsFarBehindGivesNoStates() throws IOException {
        TrailingDecoder decoder = behindASession(SessionListener.NONE);
        decoder.add(Frame.of(0, LinkType.RAW, new byte[(int) TrailingDecoder.MAX_CATCH_UP_BYTES]));

        assertEquals(Optional.empty(), decoder.carriedStates(0));
    }

    @Test
    void aDecoderThatFailsIsReportedAndAskedForNothingMore() throws IOException {
        IllegalStateException fault = new IllegalStateException("a listener's bug");
        TrailingDecoder decoder = behindASession(new SessionListener() {
            @Override
            public void connectionStarted(Connection connection) {
                throw fault;
            }
        });
        decoder.finish();

        assertEquals(fault, decoder.failure());
        assertEquals(Optional.of(List.of()), decoder.carriedStates(0));
    }

    @Test
    void aCaptureThatIsItselfBehindDoesNotWaitForTheDecoder() throws IOException {
        TrailingDecoder decoder = behindASession(SessionListener.NONE);
        for (int i = 0; i < 8; i++) {
            decoder.add(Frame.of(0, LinkType.RAW, new byte[Backlog.BATCH_BYTES]));
        }
        assertEquals(Optional.empty(), decoder.carriedStates(0));
    }
}
