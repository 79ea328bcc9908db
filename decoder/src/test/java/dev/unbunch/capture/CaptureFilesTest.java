package dev.unbunch.capture;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bits.Bits;
import dev.unbunch.ip.LinkType;
import dev.unbunch.testing.Match;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CaptureFilesTest {
    private static Frame frame(long time, int length) {
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) length);
        return Frame.of(time, LinkType.RAW, bytes);
    }

    private static byte[] write(boolean pcapng, ByteOrder order, long... times) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PcapWriter classic = pcapng ? null : new PcapWriter(out, order, LinkType.RAW);
        PcapngWriter next = pcapng ? new PcapngWriter(out, order) : null;
        int id = pcapng ? next.addInterface(LinkType.RAW, "test0") : 0;
        for (long time : times) {
            if (pcapng) {
                next.write(id, frame(time, 21));
                next.writeDrops(id, time, 3, 1);
            } else {
                classic.write(frame(time, 21));
            }
        }
        return out.toByteArray();
    }

    private static CaptureReader open(byte[] bytes) throws IOException {
        return CaptureReader.open(new ByteArrayInputStream(bytes), "sample");
    }

    private static List<Long> times(FrameSource source) throws IOException {
        List<Long> times = new ArrayList<>();
        for (Frame frame = source.next(); frame != null; frame = source.next()) {
            times.add(frame.time());
        }
        return times;
    }

    @ParameterizedTest
    @CsvSource({"false,true", "false,false", "true,true", "true,false"})
    void bothFormatsAndByteOrdersKeepNanosecondsAndBytes(boolean pcapng, boolean bigEndian) throws IOException {
        CaptureReader reader = open(write(
                pcapng, bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN, Match.START + 1, Match.START + 2));
        Frame first = reader.next();
        assertEquals(
                "15".repeat(21),
                Bits.ofBytes(first.data(), first.offset(), first.length()).toHex());
        assertEquals(List.of(Match.START + 2), times(reader));
        assertEquals(pcapng ? 4 : 0, reader.reportedDrops());
    }

    @ParameterizedTest
    @CsvSource({"0,5000000000", "3,5000000", "6,5000", "12,0", "138,4882812"})
    void pcapngTimesFollowTheInterfacesResolution(int resolution, long nanos) throws IOException {
        byte[] bytes = write(true, ByteOrder.LITTLE_ENDIAN, 5);
        bytes[HexFormat.of().formatHex(bytes).indexOf("0900010009") / 2 + 4] = (byte) resolution;
        assertEquals(List.of(nanos), times(open(bytes)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFileCutAnywhereKeepsEveryWholeRecord(boolean pcapng) throws IOException {
        int two = write(pcapng, ByteOrder.LITTLE_ENDIAN, 1, 2).length;
        byte[] bytes = write(pcapng, ByteOrder.LITTLE_ENDIAN, 1, 2, 3);
        for (int end = two + 1; end < two + 37; end++) {
            CaptureReader reader = open(Arrays.copyOf(bytes, end));
            assertEquals(List.of(1L, 2L), times(reader));
            assertTrue(
                    reader.warnings().get(0).startsWith("sample: the file is cut off: it ends at byte " + end),
                    reader.warnings().get(0));
        }
    }

    @Test
    void gzipThatEndsEarlyKeepsWhatCameBefore() throws IOException {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(write(
                    false, ByteOrder.LITTLE_ENDIAN, LongStream.range(1, 2000).toArray()));
        }
        CaptureReader reader = open(Arrays.copyOf(zipped.toByteArray(), zipped.size() / 2));
        assertTrue(times(reader).size() > 500);
        assertTrue(reader.warnings().get(0).contains("the gzip data ends early"));
    }

    @Test
    void randomDamageEndsInAWarningOrARefusal() throws IOException {
        Random random = new Random(2);
        int noticed = 0;
        for (int round = 0; round < 600; round++) {
            byte[] bytes = write(round % 2 == 0, ByteOrder.LITTLE_ENDIAN, 1, 2, 3);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try (CaptureReader reader = open(bytes)) {
                assertTrue(times(reader).size() <= 7);
                noticed += reader.warnings().size();
            } catch (NotACaptureException e) {
                noticed++;
            }
        }
        assertTrue(noticed > 50);
    }

    @Test
    void positionsGoBeyondFourGibibytes() throws IOException {
        int size = 1 << 20;
        byte[] header = write(false, ByteOrder.BIG_ENDIAN);
        byte[] record = ByteBuffer.allocate(size)
                .putLong(1)
                .putInt(size - 16)
                .putInt(size - 16)
                .array();
        List<ByteArrayInputStream> streams = IntStream.rangeClosed(0, 4101)
                .mapToObj(i -> i == 0
                        ? new ByteArrayInputStream(header)
                        : new ByteArrayInputStream(record, 0, i == 4101 ? 99 : size))
                .toList();
        CaptureReader reader = CaptureReader.open(new SequenceInputStream(Collections.enumeration(streams)), "large");
        assertEquals(4100, times(reader).size());
        assertTrue(reader.warnings().get(0).contains("ends at byte " + (24 + 4100L * size + 99)));
    }

    @Test
    void filesAreMergedByTime() throws IOException {
        byte[] late = write(true, ByteOrder.BIG_ENDIAN, 2, 5, 6);
        byte[] early = write(false, ByteOrder.LITTLE_ENDIAN, 1, 3, 4);
        try (MergedCapture merged = new MergedCapture(List.of(
                new MergedCapture.Part(() -> open(late), true, 0),
                new MergedCapture.Part(() -> open(early), false, 0)))) {
            assertEquals(List.of(1L, 2L, 3L, 4L, 5L, 6L), times(merged));
        }
    }
}
