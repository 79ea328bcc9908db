package dev.unbunch.capture;

import static java.util.Objects.requireNonNull;

import dev.unbunch.capture.PcapngBlock.Option;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies captures into one pcapng section, merged by time, and changes the comments of their packets. Frames keep their
 * numbers, interfaces and options, and the blocks between them are kept too.
 */
public final class PcapngCopy {
    private static final int MAX_SECTION_COMMENTS = 256;

    /** The enterprise number that is reserved for examples. */
    private static final int NO_ENTERPRISE = 32473;

    /** Opens one of the captures. It is asked twice. */
    public interface Opener {
        CaptureReader open() throws IOException;
    }

    /** One capture. {@code offset} is added to its times. */
    public record Input(Opener opener, long offset) {}

    /** Decides on the comments. */
    public interface Commenter {
        /** Is asked for each frame that has a number, in order. Each comment must fit the 65,535 bytes of an option. */
        List<String> commentsOn(Frame frame) throws IOException;

        /** Whether to leave out a comment that a packet has. */
        boolean replaces(String comment);
    }

    private final OutputStream out;
    private final Commenter commenter;
    private final List<Option> sectionOptions = new ArrayList<>();
    private int files;
    private int interfaces;
    private @Nullable ByteOrder order;

    /** Null while the captures are opened for the first time, to see where each starts. */
    private @Nullable PcapngBlock block;

    private PcapngCopy(OutputStream out, Commenter commenter) {
        this.out = out;
        this.commenter = commenter;
    }

    public static void write(List<Input> inputs, Commenter commenter, OutputStream out) throws IOException {
        PcapngCopy copy = new PcapngCopy(out, commenter);
        List<MergedCapture.Part> parts = inputs.stream()
                .map(input -> new MergedCapture.Part(
                        () -> copy.follow(input.opener.open(), input.offset), true, input.offset))
                .toList();
        try (MergedCapture merged = new MergedCapture(parts)) {
            copy.beginSection();
            for (Frame frame = merged.next(); frame != null; frame = merged.next()) {
                ((Source) merged.latestSource()).write(frame);
            }
        }
    }

    private FrameSource follow(CaptureReader reader, long offset) {
        // Some link headers are in the byte order of their file, so the copy keeps it.
        order = order == null ? reader.window.order() : order;
        if (block != null) {
            return reader instanceof PcapngReader pcapng
                    ? new PcapngSource(pcapng, block, offset != 0)
                    : new PcapSource((PcapReader) reader, block);
        }
        files++;
        if (reader instanceof PcapngReader pcapng) {
            pcapng.observer = (type, body, frame) -> {
                if (type == PcapngFormat.SECTION_HEADER) {
                    pcapng.observer = null;
                    sectionOptions(body).forEach(this::noteSectionOption);
                }
            };
        }
        return reader;
    }

    private static List<Option> sectionOptions(ByteBuffer body) {
        return PcapngBlock.options(body.position(Math.min(body.limit(), 16)));
    }

    /** The first file says which machine and program took the capture, and each file adds its comments. */
    private void noteSectionOption(Option option) {
        if ((files == 1 || option.code() == PcapngFormat.COMMENT)
                && sectionOptions.size() < MAX_SECTION_COMMENTS
                && !sectionOptions.contains(option)) {
            sectionOptions.add(option.copy());
        }
    }

    private void beginSection() throws IOException {
        block = new PcapngBlock(requireNonNull(order));
        block.begin(PcapngFormat.SECTION_HEADER)
                .u32(PcapngFormat.BYTE_ORDER_MAGIC)
                .u16(1)
                .u16(0)
                .u64(-1)
                .options(sectionOptions)
                .writeTo(out);
    }

    /** A capture that writes the frame which it has just read. */
    private abstract class Source implements FrameSource {
        final PcapngBlock block;
        private final CaptureReader reader;

        Source(CaptureReader reader, PcapngBlock block) {
            this.reader = reader;
            this.block = block;
        }

        abstract void write(Frame frame) throws IOException;

        final void writePacket(Frame frame, int interfaceId, long ticks, List<Option> options) throws IOException {
            block.begin(PcapngFormat.ENHANCED_PACKET)
                    .u32(interfaceId)
                    .u32((int) (ticks >>> 32))
                    .u32((int) ticks);
            block.u32(frame.length())
                    .u32(frame.wireLength())
                    .rest(ByteBuffer.wrap(frame.data(), frame.offset(), frame.length()));
            block.options(options.stream()
                    .filter(option -> option.code() != PcapngFormat.COMMENT || !commenter.replaces(option.text()))
                    .toList());
            for (String comment : commenter.commentsOn(frame)) {
                Option option = Option.of(PcapngFormat.COMMENT, comment);
                if (option.value().remaining() > PcapngBlock.MAX_OPTION_BYTES) {
                    throw new IllegalArgumentException(
                            "a comment of " + option.value().remaining() + " bytes does not fit an option");
                }
                // A larger block could not be read again.
                if (block.length() < Frame.MAX_BYTES - 2 * PcapngBlock.MAX_OPTION_BYTES) {
                    block.options(List.of(option));
                }
            }
            block.writeTo(out);
        }

        @Override
        public final @Nullable Frame next() throws IOException {
            return reader.next();
        }

        @Override
        public final List<String> warnings() {
            return reader.warnings();
        }

        @Override
        public final long reportedDrops() {
            return reader.reportedDrops();
        }

        @Override
        public final void close() throws IOException {
            reader.close();
        }
    }

    private final class PcapSource extends Source {
        private final PcapReader reader;
        private int interfaceId = -1;

        PcapSource(PcapReader reader, PcapngBlock block) {
            super(reader, block);
            this.reader = reader;
        }

        @Override
        void write(Frame frame) throws IOException {
            if (interfaceId < 0) {
                interfaceId = interfaces++;
                byte[] digits = {(byte) (reader.nanosPerTick == 1 ? 9 : 6)};
                block.begin(PcapngFormat.INTERFACE_DESCRIPTION)
                        .u16(reader.linkType)
                        .u16(0)
                        .u32(reader.snapLength)
                        .options(List.of(
                                Option.of(PcapngFormat.INTERFACE_DETAILS, PcapngFormat.FROM_PCAP),
                                new Option(PcapngFormat.TIME_RESOLUTION, ByteBuffer.wrap(digits))))
                        .writeTo(out);
            }
            writePacket(frame, interfaceId, Math.max(0, frame.time()) / reader.nanosPerTick, List.of());
        }
    }

    private final class PcapngSource extends Source {
        private final PcapngReader reader;
        private final boolean shifted;

        /** The copy's number for each interface of the current section. */
        private final List<Integer> interfaceIds = new ArrayList<>();

        /** The copy has one section, so the comments of a later one move to its first interface. */
        private List<Option> sectionComments = List.of();

        private boolean inFirstSection = true;
        private int type;
        private ByteBuffer body = ByteBuffer.allocate(0);

        PcapngSource(PcapngReader reader, PcapngBlock block, boolean shifted) {
            super(reader, block);
            this.reader = reader;
            this.shifted = shifted;
            reader.observer = this::see;
        }

        /** A frame waits for its turn in the merge. Other blocks need only stay in the order of their own file. */
        private void see(int blockType, ByteBuffer blockBody, @Nullable Frame frame) throws IOException {
            type = blockType;
            body = blockBody;
            if (frame != null) {
                return;
            }
            switch (type) {
                case PcapngFormat.SECTION_HEADER -> {
                    interfaceIds.clear();
                    sectionComments = inFirstSection
                            ? List.of()
                            : sectionOptions(body).stream()
                                    .filter(option -> option.code() == PcapngFormat.COMMENT)
                                    .limit(MAX_SECTION_COMMENTS)
                                    .map(Option::copy)
                                    .toList();
                    inFirstSection = false;
                }
                case PcapngFormat.INTERFACE_DESCRIPTION -> {
                    if (interfaceIds.size() < reader.interfaces.size()) {
                        interfaceIds.add(interfaces++);
                        block.begin(type)
                                .numbers(body, 2, 2, 4)
                                .options(PcapngBlock.options(body))
                                .options(sectionComments)
                                .writeTo(out);
                        sectionComments = List.of();
                    }
                }
                case PcapngFormat.INTERFACE_STATISTICS -> {
                    if (body.remaining() >= 12 && Integer.toUnsignedLong(body.getInt(0)) < interfaceIds.size()) {
                        block.begin(type)
                                .u32(interfaceIds.get(body.getInt()))
                                .numbers(body, 4, 4)
                                .options(PcapngBlock.options(body))
                                .writeTo(out);
                    }
                }
                // Its records have the form of options, and its options follow them.
                case PcapngFormat.NAME_RESOLUTION ->
                    block.begin(type)
                            .options(PcapngBlock.options(body))
                            .u32(0)
                            .options(PcapngBlock.options(body))
                            .writeTo(out);
                case PcapngFormat.DECRYPTION_SECRETS -> {
                    if (body.remaining() >= 8 && Integer.toUnsignedLong(body.getInt(4)) <= body.remaining() - 8) {
                        block.begin(type)
                                .numbers(body, 4, 4)
                                .rest(PcapngBlock.take(body, body.getInt(4)))
                                .options(PcapngBlock.options(body))
                                .writeTo(out);
                    }
                }
                default -> {
                    // Nothing says where the numbers are in a block of an unknown type.
                    if (body.order().equals(block.order())) {
                        block.begin(type).rest(body).writeTo(out);
                    }
                }
            }
        }

        @Override
        void write(Frame frame) throws IOException {
            if (frame.isPacket()) {
                writePacket(frame);
            } else if (type == PcapngFormat.CARRIED_STATE) {
                block.begin(type)
                        .u64(body.getLong())
                        .u64(frame.time())
                        .rest(body.position(2 * Long.BYTES))
                        .writeTo(out);
            } else {
                commenter.commentsOn(frame);
                switch (type) {
                    case PcapngFormat.JOURNAL_ENTRY -> block.begin(type).rest(body);
                    case PcapngFormat.CUSTOM, PcapngFormat.CUSTOM_NOT_TO_COPY ->
                        block.begin(type).numbers(body, 4).rest(body);
                    // An empty block stands in for a damaged packet, so that later frames keep their numbers.
                    default -> block.begin(PcapngFormat.CUSTOM).u32(NO_ENTERPRISE);
                }
                block.writeTo(out);
            }
        }

        /** The two older kinds of packet block become enhanced ones. */
        private void writePacket(Frame frame) throws IOException {
            if (type == PcapngFormat.SIMPLE_PACKET) {
                writePacket(frame, interfaceIds.get(0), reader.interfaces.get(0).ticks(frame.time()), List.of());
                return;
            }
            int id = type == PcapngFormat.ENHANCED_PACKET ? body.getInt(0) : Short.toUnsignedInt(body.getShort(0));
            long ticks = shifted
                    ? reader.interfaces.get(id).ticks(frame.time())
                    : ((long) body.getInt(4) << 32) | Integer.toUnsignedLong(body.getInt(8));
            PcapngBlock.take(body, 20 + frame.length());
            writePacket(frame, interfaceIds.get(id), ticks, PcapngBlock.options(body));
        }
    }
}
