package dev.unbunch.replay;

import static dev.unbunch.replay.Recorded.drain;
import static dev.unbunch.replay.Recorded.frame;
import static dev.unbunch.replay.Recorded.open;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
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

    /** Where the header chunk starts. */
    private int headerChunk() {
        return recorded.lengths.get(0)
                - Chunk.HEAD_BYTES
                - Recorded.header("5.5").toBits().byteLength();
    }

    @Test
    void theHeaderMayStandAfterAnyChunk() throws IOException {
        int start = headerChunk();
        int end = recorded.lengths.get(0);
        for (int place : recorded.lengths) {
            byte[] moved = ByteBuffer.allocate(recorded.bytes.length)
                    .put(recorded.bytes, 0, start)
                    .put(recorded.bytes, end, place - end)
                    .put(recorded.bytes, start, end - start)
                    .put(recorded.bytes, place, recorded.bytes.length - place)
                    .array();
            try (ReplayReader reader = open(moved)) {
                assertEquals(FRAMES, drain(reader));
                assertEquals(List.of(), reader.warnings());
                assertEquals(moved.length, reader.position());
            }
        }
    }

    @Test
    void aFileWhoseHeaderWasErasedIsRefused() {
        ByteBuffer.wrap(recorded.bytes).putInt(headerChunk(), -1);
        assertThrows(NotACaptureException.class, () -> open(recorded.bytes));
    }

    @Test
    void eventsWithoutDataAreExplained() throws IOException {
        BitWriter file = new BitWriter().bits(Bits.of(Arrays.copyOf(recorded.bytes, recorded.lengths.get(0))));
        new Chunk(Chunk.Kind.EVENT, 0, "score", 0, "", Bits.ofHex("01")).write(file, "event", 0, 6);
        ReplayReader reader = open(file.toBits().toBytes());

        assertEquals(List.of(), drain(reader));
        assertWarns(reader, "it holds no data chunk, so there are no packets to decode; its events (1)");
    }

    @Test
    void aFieldExportsBlobIsSkipped() {
        BitWriter out = new BitWriter()
                .packed(2)
                .packed(1)
                .packed(1)
                .string("/Game/Yard.Crate")
                .packed(2);
        out.uint(3, 8)
                .packed(0)
                .int32(0)
                .uint(0, 8)
                .string("Lid")
                .int32(0)
                .packed(3)
                .uint(0xFFFFFF, 24);
        out.packed(1)
                .packed(0)
                .uint(1, 8)
                .packed(1)
                .int32(0)
                .uint(0, 8)
                .string("Load")
                .int32(0);
        FieldExports fields = new FieldExports();
        fields.readUpdates(new BitReader(out.toBits()), 42);

        assertEquals(
                List.of("Lid", "Load"),
                fields.properties("Crate").fields().values().stream()
                        .map(FieldExports.Field::name)
                        .toList());
    }

    @Test
    void anExportThatDoesNotFillItsEntryIsLeftOut() throws IOException {
        BitWriter entry = new BitWriter();
        ObjectRef.named(7, ObjectRef.NULL, "/Game/Box").writeExport(entry);
        entry.uint(0, 8);
        BitWriter frame = new BitWriter().int32(0).float32(1).packed(0).packed(1);
        frame.int32(entry.length() / 8).bits(entry.toBits()).packed(0).packed(0).int32(0);
        BitWriter file = new BitWriter().bits(Bits.of(Arrays.copyOf(recorded.bytes, recorded.lengths.get(0))));
        ReplayReader reader = open(withData(file, frame.toBits()));

        assertEquals(List.of(frame(1)), drain(reader));
        assertWarns(reader, "1 of its object exports do not end with their entry");
    }

    private byte[] withData(BitWriter file, Bits frames) throws IOException {
        new Chunk(Chunk.Kind.DATA, 0, "", 0, "", frames)
                .write(file, "", 0, open(recorded.bytes).fileHeader().version());
        return file.toBits().toBytes();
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
