package dev.unbunch.replay;

import static dev.unbunch.replay.Recorded.drain;
import static dev.unbunch.replay.Recorded.frame;
import static dev.unbunch.replay.Recorded.open;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bits.Bits;
import dev.unbunch.capture.NotACaptureException;
import dev.unbunch.profile.Profile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Files that are cut off or damaged. */
class ReplayReaderTest {
    private static final List<DemoFrame> FRAMES = List.of(frame(1, "a1"), frame(2, "a2"), frame(3, "a3"));

    // Places in a data chunk.
    private static final int TYPE = 0;
    private static final int SIZE = 4;
    private static final int STORED_SIZE = 16;
    private static final int FIRST_FRAME_TIME = 28;

    private Recorded recorded;
    private int secondChunk;

    @BeforeEach
    void record() throws IOException {
        recorded = Recorded.ofThreeChunks();
        secondChunk = recorded.lengths.get(1);
    }

    private ReplayReader withSecondChunk(int place, int value) throws IOException {
        ByteBuffer.wrap(recorded.bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(secondChunk + place, value);
        return open(recorded.bytes);
    }

    private static void assertWarns(ReplayReader reader, String part) {
        assertEquals(1, reader.warnings().size(), reader.warnings().toString());
        assertTrue(reader.warnings().get(0).contains(part), reader.warnings().toString());
    }

    @Test
    void aFileCutInsideItsHeadersIsRefused() {
        for (int length = 0; length < recorded.lengths.get(0); length++) {
            byte[] cut = Arrays.copyOf(recorded.bytes, length);
            String message =
                    assertThrows(NotACaptureException.class, () -> open(cut)).getMessage();
            assertTrue(message.contains("test.replay") && message.contains("cut off"), message);
        }
    }

    @Test
    void aFileCutAnywhereLaterGivesItsWholeChunks() throws IOException {
        for (int whole = 0; whole < FRAMES.size(); whole++) {
            int start = recorded.lengths.get(whole);
            for (int length = start; length < recorded.lengths.get(whole + 1); length++) {
                ReplayReader reader = open(Arrays.copyOf(recorded.bytes, length));
                assertEquals(FRAMES.subList(0, whole), drain(reader));
                if (length > start) {
                    assertWarns(reader, "cut off inside the chunk at byte " + start);
                }
            }
        }
    }

    @Test
    void aChunkThatClaimsTooMuchEndsTheFile() throws IOException {
        ReplayReader reader = withSecondChunk(SIZE, -1);
        assertEquals(FRAMES.subList(0, 1), drain(reader));
        assertWarns(reader, "the chunk at byte " + secondChunk + " claims 4294967295 bytes");
    }

    @Test
    void aChunkWhoseDataOverrunsItEndsTheFile() throws IOException {
        ReplayReader reader = withSecondChunk(STORED_SIZE, 1000);
        assertEquals(FRAMES.subList(0, 1), drain(reader));
        assertWarns(reader, "the chunk at byte " + secondChunk + " is damaged");
    }

    @Test
    void aChunkOfAnUnknownTypeIsPassedOver() throws IOException {
        ReplayReader reader = withSecondChunk(TYPE, -1);
        assertEquals(List.of(FRAMES.get(0), FRAMES.get(2)), drain(reader));
        assertEquals(List.of(), reader.warnings());
    }

    @Test
    void aDamagedFrameCostsOnlyItsChunk() throws IOException {
        ReplayReader reader = withSecondChunk(FIRST_FRAME_TIME, Float.floatToIntBits(Float.NaN));
        assertEquals(List.of(FRAMES.get(0), FRAMES.get(2)), drain(reader));
        assertWarns(reader, "1 of its chunks could not be read to the end; the first is at byte " + secondChunk);
    }

    @Test
    void aCheckpointThatCannotBeUsedIsRefused() throws IOException {
        FrameStream stream = new FrameStream(open(recorded.bytes), new FieldExports());
        Chunk unplaced = new Chunk(Chunk.Kind.CHECKPOINT, 0, "checkpoint", 0, "soon", Bits.EMPTY);
        assertEquals(
                "it does not say where playback resumes",
                assertThrows(ReplayException.class, () -> stream.resumeAfter(unplaced))
                        .getMessage());
        Chunk cut = new Chunk(Chunk.Kind.CHECKPOINT, 0, "checkpoint", 0, "2", Bits.ofHex("00000000"));
        assertThrows(ReplayException.class, () -> stream.resumeAfter(cut));
        assertEquals(FRAMES, drain(stream));
    }

    @Test
    void aRecordingInANewerFormatIsRefused() throws IOException {
        recorded.bytes = new byte[0];
        Provenance newer = new Provenance(Provenance.FORMAT + 1, Profile.engine("5.5"), true, "");
        new ReplayWriter(recorded, "", 0, DemoHeader.of(newer, 0, "")).finish();
        String message = assertThrows(NotACaptureException.class, () -> open(recorded.bytes))
                .getMessage();
        assertTrue(message.contains("use a newer unbunch"), message);
    }
}
