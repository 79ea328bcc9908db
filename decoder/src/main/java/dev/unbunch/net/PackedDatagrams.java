package dev.unbunch.net;

import dev.unbunch.bits.Bits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Copies of datagrams, packed into one array. Many thousands can wait here without any work for the garbage collector.
 * Each is known by its position, and can name another as its successor.
 */
public final class PackedDatagrams {
    /** The successor of a datagram that has none. */
    public static final int NONE = -1;

    private static final int SUCCESSOR = 0;
    private static final int LENGTH = 4;
    private static final int SIZE = 8;
    private static final int NUMBER = 12;
    private static final int TIME = 20;
    private static final int SOURCE = 28;
    private static final int DESTINATION = 48;
    private static final int DECRYPTED = 68;
    private static final int PAYLOAD = 69;

    private byte[] bytes;
    private ByteBuffer fields;
    private int end;

    public PackedDatagrams() {
        this(new byte[0]);
    }

    /** From what {@link #toBytes} gave. */
    public PackedDatagrams(byte[] packed) {
        bytes = packed;
        fields = ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
        end = packed.length;
    }

    /** Returns the copy's position. */
    public int add(Datagram datagram) {
        int at = end;
        int length = datagram.payload().byteLength();
        end += PAYLOAD + length;
        if (end + Long.BYTES > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (end + Long.BYTES));
            fields = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        }
        fields.putInt(at + SUCCESSOR, NONE).putInt(at + LENGTH, length).putInt(at + SIZE, datagram.size());
        fields.putLong(at + NUMBER, datagram.number()).putLong(at + TIME, datagram.time());
        put(at + SOURCE, datagram.source());
        put(at + DESTINATION, datagram.destination());
        bytes[at + DECRYPTED] = (byte) (datagram.decrypted() ? 1 : 0);
        datagram.payload().copyTo(bytes, at + PAYLOAD);
        return at;
    }

    private void put(int at, Endpoint endpoint) {
        fields.putLong(at, endpoint.high()).putLong(at + 8, endpoint.low()).putInt(at + 16, endpoint.port());
    }

    /** Its payload is a view that lasts until {@link #clear}. */
    public Datagram get(int at) {
        return new Datagram(
                fields.getLong(at + NUMBER),
                fields.getLong(at + TIME),
                endpoint(at + SOURCE),
                endpoint(at + DESTINATION),
                Bits.ofBytes(bytes, at + PAYLOAD, fields.getInt(at + LENGTH)),
                fields.getInt(at + SIZE),
                bytes[at + DECRYPTED] != 0);
    }

    private Endpoint endpoint(int at) {
        return new Endpoint(fields.getLong(at), fields.getLong(at + 8), fields.getInt(at + 16));
    }

    public void link(int at, int successor) {
        fields.putInt(at + SUCCESSOR, successor);
    }

    public int successor(int at) {
        return fields.getInt(at + SUCCESSOR);
    }

    /** In the order in which they were added. */
    public void forEach(Consumer<Datagram> action) {
        for (int at = 0; at < end; at += PAYLOAD + fields.getInt(at + LENGTH)) {
            action.accept(get(at));
        }
    }

    public int byteLength() {
        return end;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, end);
    }

    public void clear() {
        end = 0;
    }
}
