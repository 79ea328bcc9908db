package dev.unbunch.live;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.capture.Frame;
import dev.unbunch.ip.LinkType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Each pause stands for what the reader does meanwhile. */
class ReaderProgressTest {
    private final ReaderProgress progress = new ReaderProgress();
    private final List<Long> delivered = new ArrayList<>();
    private final Consumer<Frame> reader = progress.following(frame -> delivered.add(frame.time()));

    private void stopAt(long time, Iterator<Long> waiting) throws InterruptedException {
        progress.awaitFramesUpTo(time, () -> {
            if (waiting.hasNext()) {
                reader.accept(Frame.of(waiting.next(), LinkType.RAW, new byte[1]));
            }
        });
    }

    @Test
    void aReaderThatIsBehindIsWaitedFor() throws InterruptedException {
        stopAt(10, List.of(1L, 2L, 3L, 4L).iterator());
        assertEquals(List.of(1L, 2L, 3L, 4L), delivered);
    }

    @Test
    void aBusyLinkIsLeftAtTheTimeOfTheStop() throws InterruptedException {
        stopAt(3, LongStream.range(1, 100).iterator());
        assertEquals(List.of(1L, 2L, 3L, 4L), delivered);
    }
}
