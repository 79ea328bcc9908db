package dev.unbunch.replay;

import static dev.unbunch.replay.Recorded.chunks;
import static dev.unbunch.replay.Recorded.drain;
import static dev.unbunch.replay.Recorded.frame;
import static dev.unbunch.replay.Recorded.open;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.actor.NetObject;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.net.Direction;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the writer writes, the reader reads. */
class ReplayWriterTest {
    private static final FieldExports.Group PAWN = new FieldExports.Group(
            "/Script/Yard.Pawn", 4, new TreeMap<>(Map.of(2, new FieldExports.Field(2, "Health", 99, ""))));

    private static SideBunch side(double time) {
        return new SideBunch(
                time,
                Direction.CLIENT_TO_SERVER,
                Bunch.of(3, ChannelType.ACTOR, Bunch.RELIABLE, Bits.ofBinary("10110")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.22", "4.27", "5.1", "5.5"})
    void headersFramesAndNamesComeBack(String engine) throws IOException {
        Recorded recorded = new Recorded(engine);
        List<DemoFrame> frames = List.of(
                new DemoFrame(0.5, List.of(ObjectRef.named(3, ObjectRef.NULL, "/Game/Yard")), List.of()),
                frame(1, "01", "0203"));
        recorded.writer.fields().add(PAWN);
        frames.forEach(recorded.writer::add);
        recorded.writer.finish();

        assertTrue(ReplayReader.recognises(recorded.bytes));
        ReplayReader reader = open(recorded.bytes);
        assertEquals(Recorded.header(engine), reader.demoHeader());
        assertEquals("A match", reader.fileHeader().name());
        assertEquals(Recorded.START, reader.fileHeader().startTime());
        assertFalse(reader.fileHeader().live());
        FieldExports fields = new FieldExports();
        assertEquals(frames, drain(new FrameStream(reader, fields)));
        assertEquals(List.of(PAWN), List.copyOf(fields.all()));
        assertEquals(List.of(), reader.warnings());
    }

    @Test
    void aFlushWritesTheEventChunkBeforeItsFrames() throws IOException {
        Recorded recorded = new Recorded("5.5");
        recorded.writer.add(frame(1, "01"));
        recorded.writer.add(side(1.5));
        recorded.writer.flush();
        recorded.writer.flush();
        recorded.writer.add(frame(2, "02"));
        recorded.writer.finish();
        assertEquals(
                List.of("EVENT 0", "DATA 0", "DATA 1500"),
                chunks(open(recorded.bytes)).stream()
                        .map(chunk -> chunk.kind() + " " + chunk.startMillis())
                        .toList());
    }

    @Test
    void sideBunchesAreMergedIntoTheFramesByTime() throws IOException {
        SideBunch close = new SideBunch(
                4,
                Direction.SERVER_TO_CLIENT,
                Bunch.of(0, ChannelType.CONTROL, 0, Bits.EMPTY).closing(new CloseReason(0)));
        Recorded recorded = new Recorded("5.5");
        recorded.writer.add(frame(1, "01"));
        recorded.writer.add(frame(2, "02"));
        recorded.writer.add(side(1.5));
        recorded.writer.flush();
        recorded.writer.add(side(3));
        recorded.writer.flush();
        recorded.writer.add(close);
        recorded.writer.finish();
        assertEquals(List.of(frame(1, "01"), side(1.5), frame(2, "02"), side(3), close), drain(open(recorded.bytes)));
    }

    @Test
    void eachFrameIsLaterThanTheOneBefore() throws IOException {
        Recorded recorded = new Recorded("5.5");
        recorded.writer.add(frame(1, "01"));
        recorded.writer.add(frame(1, "02"));
        recorded.writer.finish();
        assertEquals(List.of(frame(1, "01"), frame(Math.nextUp(1f), "02")), drain(open(recorded.bytes)));
    }

    @Test
    void anUnfinishedRecordingIsReadAsFarAsItWasFlushed() throws IOException {
        Recorded recorded = new Recorded("5.5");
        recorded.writer.add(frame(1, "01"));
        recorded.writer.flush();
        recorded.writer.add(frame(2, "02"));
        ReplayReader reader = open(recorded.bytes);
        assertEquals(List.of(frame(1, "01")), drain(reader));
        assertEquals(
                List.of("test.replay: the recording was not finished; what it holds so far was read"),
                reader.warnings());
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.27", "5.5"})
    void playbackResumesAfterACheckpointWithItsObjectsAndNames(String engine) throws IOException, ReplayException {
        // Only the older checkpoints hold checksums.
        List<NetObject> objects =
                List.of(new NetObject(5, 3, "Crate", engine.equals("4.27") ? 1234 : NetObject.NO_CHECKSUM, true));
        Recorded recorded = new Recorded(engine);
        recorded.writer.fields().add(PAWN);
        recorded.writer.add(frame(1, "01"));
        recorded.writer.add(side(1.5));
        recorded.writer.checkpoint(objects, List.of(Bits.ofHex("cc")));
        recorded.writer.add(frame(2, "02"));
        recorded.writer.add(side(2.5));
        recorded.writer.finish();

        Chunk checkpoint = chunks(open(recorded.bytes)).get(2);
        FieldExports fields = new FieldExports();
        FrameStream resumed = new FrameStream(open(recorded.bytes), fields);
        assertEquals(new Checkpoint(objects, frame(1, "cc")), resumed.resumeAfter(checkpoint));
        assertEquals(List.of(PAWN), List.copyOf(fields.all()));
        assertEquals(List.of(frame(2, "02"), side(2.5)), drain(resumed));

        FrameStream whole = new FrameStream(open(recorded.bytes), new FieldExports());
        assertEquals(List.of(frame(1, "01"), side(1.5), frame(2, "02"), side(2.5)), drain(whole));
        assertEquals(1, whole.checkpoints());
    }
}
