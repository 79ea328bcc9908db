package dev.unbunch.capture;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.bits.Bits;
import dev.unbunch.capture.PcapngBlock.Option;
import dev.unbunch.ip.LinkType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PcapngCopyTest {
    private final ByteArrayOutputStream file = new ByteArrayOutputStream();

    private static Frame frame(int time) {
        return new Frame(time, LinkType.RAW, 0, new byte[] {1, 2, (byte) time}, 0, 3, 60);
    }

    private static CaptureReader open(byte[] bytes) throws IOException {
        return CaptureReader.open(new ByteArrayInputStream(bytes), "sample");
    }

    private static PcapngCopy.Input input(byte[] bytes, long offset) {
        return new PcapngCopy.Input(() -> open(bytes), offset);
    }

    /** Comments on each packet with a word and its number, in place of the comments that start with "ours". */
    private static byte[] copy(String word, PcapngCopy.Input... inputs) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PcapngCopy.Commenter commenter = new PcapngCopy.Commenter() {
            private int number;

            @Override
            public List<String> commentsOn(Frame frame) {
                return List.of(word + " " + ++number);
            }

            @Override
            public boolean replaces(String comment) {
                return comment.startsWith("ours");
            }
        };
        PcapngCopy.write(List.of(inputs), commenter, out);
        return out.toByteArray();
    }

    /** A line for each frame: its time, interface, bytes, length on the wire and comments. */
    private static List<String> frames(byte[] bytes) throws IOException {
        List<String> lines = new ArrayList<>();
        PcapngReader reader = (PcapngReader) open(bytes);
        reader.observer = (type, body, frame) -> {
            if (frame != null && frame.isPacket()) {
                PcapngBlock.take(body, 20 + frame.length());
                lines.add(frame.time() + " if" + frame.interfaceId() + " "
                        + Bits.ofBytes(frame.data(), frame.offset(), frame.length())
                                .toHex() + "/" + frame.wireLength() + " "
                        + PcapngBlock.options(body).stream().map(Option::text).toList());
            } else if (frame != null) {
                lines.add("no packet");
            }
        };
        while (reader.next() != null) {}
        assertEquals(List.of(), reader.warnings());
        return lines;
    }

    private void section(ByteOrder order, int time) throws IOException {
        PcapngWriter writer = new PcapngWriter(file, order);
        writer.addInterface(LinkType.RAW, "idle");
        writer.write(writer.addInterface(LinkType.RAW, "busy"), frame(time));
        writer.writeDrops(1, time, 3, 0);
    }

    private void emptyPacket(int interfaceId, String comment) throws IOException {
        new PcapngBlock(LITTLE_ENDIAN)
                .begin(PcapngFormat.ENHANCED_PACKET)
                .u32(interfaceId)
                .u64(0)
                .u64(0)
                .options(List.of(Option.of(PcapngFormat.COMMENT, comment)))
                .writeTo(file);
    }

    @Test
    void sectionsOfBothByteOrdersKeepTheirInterfacesAndDrops() throws IOException {
        section(BIG_ENDIAN, 1);
        section(LITTLE_ENDIAN, 2);
        byte[] copy = copy("ours", input(file.toByteArray(), 0));
        assertEquals(List.of("1 if1 010201/60 [ours 1]", "2 if3 010202/60 [ours 2]"), frames(copy));
        CaptureReader reader = open(copy);
        while (reader.next() != null) {}
        assertEquals(6, reader.reportedDrops());
    }

    @Test
    void filesAreMergedByTheirShiftedTimesAndAPcapStillNamesNoInterface() throws IOException {
        ByteArrayOutputStream classic = new ByteArrayOutputStream();
        PcapWriter writer = new PcapWriter(classic, BIG_ENDIAN, LinkType.RAW);
        writer.write(frame(2));
        writer.write(frame(9));
        section(LITTLE_ENDIAN, 1);
        assertEquals(
                List.of("2 if-1 010202/60 [ours 1]", "5 if2 010201/60 [ours 2]", "9 if-1 010209/60 [ours 3]"),
                frames(copy("ours", input(file.toByteArray(), 4), input(classic.toByteArray(), 0))));
    }

    @Test
    void aSecondCopyReplacesOnlyWhatTheFirstAdded() throws IOException {
        section(LITTLE_ENDIAN, 1);
        emptyPacket(0, "lag here");
        byte[] first = copy("ours", input(file.toByteArray(), 0));
        assertArrayEquals(first, copy("ours", input(first, 0)));
        assertEquals(
                "0 if0 /0 [lag here, new 2]",
                frames(copy("new", input(first, 0))).get(1));
    }

    @Test
    void aDamagedPacketKeepsItsNumber() throws IOException {
        section(LITTLE_ENDIAN, 1);
        emptyPacket(7, "on an interface that does not exist");
        emptyPacket(0, "next");
        assertEquals(
                List.of("1 if1 010201/60 [ours 1]", "no packet", "0 if0 /0 [next, ours 3]"),
                frames(copy("ours", input(file.toByteArray(), 0))));
    }
}
