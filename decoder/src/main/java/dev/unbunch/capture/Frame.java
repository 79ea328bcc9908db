package dev.unbunch.capture;

import java.util.Arrays;

/**
 * One record of a capture: a link-layer frame. Its bytes are a view that lasts until the next record is read.
 *
 * @param time nanoseconds since the Unix epoch
 * @param linkType the {@code LINKTYPE_} number of its first header
 * @param interfaceId the interface that saw it, or {@link #NO_INTERFACE} if the file does not say
 * @param length how many bytes were captured
 * @param wireLength how long the frame was before the snap length cut it
 */
@SuppressWarnings("ArrayRecordComponent") // A view over the read buffer; frames are never compared.
public record Frame(long time, int linkType, int interfaceId, byte[] data, int offset, int length, int wireLength) {
    public static final int NO_INTERFACE = -1;

    /** The link type of a record that Wireshark numbers as a frame although it is not a packet. */
    public static final int NOT_A_PACKET = -1;

    /** The link type of a block in which unbunch carries a connection's state into the next file. It has no number. */
    public static final int CARRIED_STATE = -2;

    /** The largest record that is read. Larger lengths are taken for damage. */
    public static final int MAX_BYTES = 16 << 20;

    public boolean isPacket() {
        return linkType >= 0;
    }

    /** The same frame, safe to keep. */
    public Frame copy() {
        return new Frame(
                time, linkType, interfaceId, Arrays.copyOfRange(data, offset, offset + length), 0, length, wireLength);
    }

    public static Frame of(long time, int linkType, byte[] bytes) {
        return new Frame(time, linkType, NO_INTERFACE, bytes, 0, bytes.length, bytes.length);
    }
}
