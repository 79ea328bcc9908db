package dev.unbunch.live;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import dev.unbunch.capture.Frame;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;
import org.pcap4j.core.NotOpenException;
import org.pcap4j.core.PcapHandle;
import org.pcap4j.core.PcapNativeException;

/**
 * Reads the packets of an open handle. pcap4j's own loop calls back into Java and makes a dozen objects for each, which
 * takes several times as long as writing the file.
 */
final class PacketPump {
    static final int SNAP_LENGTH = 65_535;

    /** The results of {@code pcap_next_ex}. With 0, the timeout has passed. */
    private static final int PACKET = 1;

    private static final int ERROR = -1;

    /** A {@code pcap_pkthdr}: seconds and their fraction as C longs, then the captured length and that on the wire. */
    private static final int HEADER_BYTES = 2 * Native.LONG_SIZE + 2 * Integer.BYTES;

    static {
        // The library that pcap4j has loaded.
        String standard = com.sun.jna.Platform.isWindows() ? "wpcap" : "pcap";
        Native.register(NativeLibrary.getInstance(System.getProperty("org.pcap4j.core.pcapLibName", standard)));
    }

    private PacketPump() {}

    private static native int pcap_next_ex(Pointer handle, Pointer header, Pointer data);

    /** Returns once {@link PcapHandle#breakLoop} is called. Each frame lasts only for its call. */
    static void run(PcapHandle handle, int linkType, Consumer<Frame> frames)
            throws PcapNativeException, NotOpenException {
        long nanosAFraction = handle.getTimestampPrecision() == PcapHandle.TimestampPrecision.NANO ? 1 : 1000;
        Pointer opened = pointerOf(handle);
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.nativeOrder());
        byte[] data = new byte[SNAP_LENGTH];
        try (Memory headerAt = new Memory(Native.POINTER_SIZE);
                Memory dataAt = new Memory(Native.POINTER_SIZE)) {
            int result;
            while ((result = pcap_next_ex(opened, headerAt, dataAt)) >= 0) {
                if (result == PACKET) {
                    target(headerAt).read(0, header.array(), 0, HEADER_BYTES);
                    header.clear();
                    long time = nextLong(header) * 1_000_000_000L + (int) nextLong(header) * nanosAFraction;
                    int length = Math.min(header.getInt(), SNAP_LENGTH);
                    target(dataAt).read(0, data, 0, length);
                    frames.accept(new Frame(time, linkType, 0, data, 0, length, header.getInt()));
                }
            }
            if (result == ERROR) {
                throw new PcapNativeException(handle.getError(), result);
            }
        }
    }

    /** {@code getPointer} would call back into Java from native code. */
    private static Pointer target(Memory cell) {
        return new Pointer(
                Native.POINTER_SIZE == Long.BYTES ? cell.getLong(0) : Integer.toUnsignedLong(cell.getInt(0)));
    }

    private static long nextLong(ByteBuffer header) {
        return Native.LONG_SIZE == Long.BYTES ? header.getLong() : Integer.toUnsignedLong(header.getInt());
    }

    /** pcap4j has no accessor for it. */
    private static Pointer pointerOf(PcapHandle handle) {
        try {
            Field pointer = PcapHandle.class.getDeclaredField("handle");
            pointer.setAccessible(true);
            return (Pointer) pointer.get(handle);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("pcap4j is not the version that unbunch was built with", e);
        }
    }
}
