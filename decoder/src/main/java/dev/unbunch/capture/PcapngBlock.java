package dev.unbunch.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Builds the blocks of a copy in its byte order, from parts that may have been written in the other. */
final class PcapngBlock {
    /** What a block's options can hold. */
    static final int MAX_OPTION_BYTES = 0xFFFF;

    /** Each of these options starts with an enterprise number. */
    private static final Set<Integer> CUSTOM_OPTIONS = Set.of(2988, 2989, 19372, 19373);

    /** An option. {@code value} has the byte order of its file. */
    record Option(int code, ByteBuffer value) {
        static Option of(int code, String text) {
            return new Option(code, ByteBuffer.wrap(text.getBytes(UTF_8)));
        }

        String text() {
            return UTF_8.decode(value.duplicate()).toString();
        }

        /** The same, safe to keep. */
        Option copy() {
            return new Option(
                    code,
                    ByteBuffer.allocate(value.remaining())
                            .order(value.order())
                            .put(value.duplicate())
                            .flip());
        }
    }

    private ByteBuffer bytes;
    private int type;
    private boolean hasOptions;

    PcapngBlock(ByteOrder order) {
        bytes = ByteBuffer.allocate(1 << 16).order(order);
    }

    /** Reads up to the end marker, or to the first option that does not fit. */
    static List<Option> options(ByteBuffer body) {
        List<Option> options = new ArrayList<>();
        while (body.remaining() >= Integer.BYTES) {
            int code = Short.toUnsignedInt(body.getShort());
            int length = Short.toUnsignedInt(body.getShort());
            if (code == 0 || length > body.remaining()) {
                break;
            }
            options.add(new Option(code, take(body, length)));
        }
        return options;
    }

    /** Takes that many bytes as a view, and steps over their padding. */
    static ByteBuffer take(ByteBuffer body, int length) {
        ByteBuffer taken = body.slice(body.position(), length).order(body.order());
        body.position(Math.min(body.limit(), body.position() + PcapngFormat.padded(length)));
        return taken;
    }

    ByteOrder order() {
        return bytes.order();
    }

    int length() {
        return bytes.position();
    }

    PcapngBlock begin(int blockType) {
        type = blockType;
        hasOptions = false;
        bytes.clear().putInt(type).putInt(0);
        return this;
    }

    PcapngBlock u16(int value) {
        room(Short.BYTES).putShort((short) value);
        return this;
    }

    PcapngBlock u32(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    PcapngBlock u64(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    /** Copies numbers of these sizes in bytes, as far as {@code from} holds them. */
    PcapngBlock numbers(ByteBuffer from, int... sizes) {
        for (int i = 0; i < sizes.length && from.remaining() >= sizes[i]; i++) {
            switch (sizes[i]) {
                case Byte.BYTES -> room(1).put(from.get());
                case Short.BYTES -> u16(from.getShort());
                case Integer.BYTES -> u32(from.getInt());
                default -> u64(from.getLong());
            }
        }
        return this;
    }

    /** Copies the rest of {@code from}, and pads it. */
    PcapngBlock rest(ByteBuffer from) {
        room(from.remaining() + Integer.BYTES).put(from);
        while (bytes.position() % Integer.BYTES != 0) {
            bytes.put((byte) 0);
        }
        return this;
    }

    PcapngBlock options(List<Option> options) {
        for (Option option : options) {
            ByteBuffer value = option.value.duplicate().order(option.value.order());
            u16(option.code)
                    .u16(value.remaining())
                    .numbers(value, numbersOf(option))
                    .rest(value);
            hasOptions = true;
        }
        return this;
    }

    /** The sizes of the numbers with which an option of this block starts, by the pcapng specification. */
    private int[] numbersOf(Option option) {
        int code = option.code;
        if (CUSTOM_OPTIONS.contains(code)) {
            return new int[] {4};
        } else if (type == PcapngFormat.INTERFACE_DESCRIPTION) {
            return switch (code) {
                case 8, 14, 16, 17 -> new int[] {8}; // Speeds, and the clock's offset
                case 10 -> new int[] {4}; // Time zone
                default -> new int[0];
            };
        } else if (type == PcapngFormat.ENHANCED_PACKET) {
            return switch (code) {
                case 2, 6, 8 -> new int[] {4, 4}; // Flags, queue, process and thread
                case 4, 5 -> new int[] {8}; // Drops, packet id
                case 7 ->
                    option.value.remaining() == 9 && option.value.get(0) != 0
                            ? new int[] {1, 8}
                            : new int[0]; // An eBPF verdict
                default -> new int[0];
            };
        } else if (type == PcapngFormat.INTERFACE_STATISTICS) {
            return switch (code) {
                case 2, 3 -> new int[] {4, 4}; // Times
                case 4, 5, 6, 7, 8 -> new int[] {8}; // Counters
                default -> new int[0];
            };
        }
        return new int[0];
    }

    void writeTo(OutputStream out) throws IOException {
        if (hasOptions) {
            u32(0);
        }
        int length = length() + Integer.BYTES;
        out.write(u32(length).bytes.putInt(Integer.BYTES, length).array(), 0, length);
    }

    private ByteBuffer room(int count) {
        if (bytes.remaining() < count) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + count)
                    .order(order())
                    .put(bytes.flip());
        }
        return bytes;
    }
}
