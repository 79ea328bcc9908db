package dev.unbunch.net;

import dev.unbunch.bits.Bits;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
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

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** Stands for the usual ends where the caller has none. */
    private static final Endpoint NOWHERE = new Endpoint(0, 0, 0);

    private static final int SUCCESSOR = 0;
    private static final int LENGTH = 4;
    private static final int SIZE = 8;
    private static final int NUMBER = 12;
    private static final int TIME = 20;
    private static final int FLAGS = 28;
    private static final int PAYLOAD = 29;
    private static final int ENDPOINT_BYTES = 20;

    private static final int DECRYPTED = 1;
    private static final int FROM_SERVER = 2;

    /** Its source and destination are not the usual ones, and follow its payload. */
    private static final int OWN_ENDS = 4;

    private byte[] bytes;
    private int end;

    public PackedDatagrams() {
        this(new byte[0]);
    }

    /** From what {@link #toBytes} gave. */
    public PackedDatagrams(byte[] packed) {
        bytes = packed;
        end = packed.length;
    }

    /** Returns the copy's position. */
    public int add(Datagram datagram) {
        return add(datagram, NOWHERE, NOWHERE);
    }

    /** The same for one that is most likely between these ends, which then take no room. {@link #get} must be given them too. */
    public int add(Datagram datagram, Endpoint client, Endpoint server) {
        boolean down = datagram.source().equals(server);
        boolean usual = down
                ? datagram.destination().equals(client)
                : datagram.source().equals(client) && datagram.destination().equals(server);
        int at = end;
        int length = datagram.payload().byteLength();
        end += PAYLOAD + length + (usual ? 0 : 2 * ENDPOINT_BYTES);
        if (end + Long.BYTES > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (end + Long.BYTES));
        }
        link(at, NONE);
        INTS.set(bytes, at + LENGTH, length);
        INTS.set(bytes, at + SIZE, datagram.size());
        LONGS.set(bytes, at + NUMBER, datagram.number());
        LONGS.set(bytes, at + TIME, datagram.time());
        bytes[at + FLAGS] =
                (byte) ((datagram.decrypted() ? DECRYPTED : 0) | (down ? FROM_SERVER : 0) | (usual ? 0 : OWN_ENDS));
        datagram.payload().copyTo(bytes, at + PAYLOAD);
        if (!usual) {
            put(at + PAYLOAD + length, datagram.source());
            put(at + PAYLOAD + length + ENDPOINT_BYTES, datagram.destination());
        }
        return at;
    }

    private void put(int at, Endpoint endpoint) {
        LONGS.set(bytes, at, endpoint.high());
        LONGS.set(bytes, at + 8, endpoint.low());
        INTS.set(bytes, at + 16, endpoint.port());
    }

    /** Its payload is a view that lasts until {@link #clear}. */
    public Datagram get(int at) {
        return get(at, NOWHERE, NOWHERE);
    }

    public Datagram get(int at, Endpoint client, Endpoint server) {
        int length = intAt(at + LENGTH);
        boolean usual = !has(at, OWN_ENDS);
        boolean down = has(at, FROM_SERVER);
        return new Datagram(
                longAt(at + NUMBER),
                longAt(at + TIME),
                usual ? (down ? server : client) : endpoint(at + PAYLOAD + length),
                usual ? (down ? client : server) : endpoint(at + PAYLOAD + length + ENDPOINT_BYTES),
                Bits.ofBytes(bytes, at + PAYLOAD, length),
                intAt(at + SIZE),
                has(at, DECRYPTED));
    }

    private boolean has(int at, int flag) {
        return (bytes[at + FLAGS] & flag) != 0;
    }

    private int intAt(int at) {
        return (int) INTS.get(bytes, at);
    }

    private long longAt(int at) {
        return (long) LONGS.get(bytes, at);
    }

    private Endpoint endpoint(int at) {
        return new Endpoint(longAt(at), longAt(at + 8), intAt(at + 16));
    }

    public void link(int at, int successor) {
        INTS.set(bytes, at + SUCCESSOR, successor);
    }

    public int successor(int at) {
        return intAt(at + SUCCESSOR);
    }

    /** In the order in which they were added, provided that none was given usual ends. */
    public void forEach(Consumer<Datagram> action) {
        for (int at = 0; at < end; at += PAYLOAD + intAt(at + LENGTH) + (has(at, OWN_ENDS) ? 2 * ENDPOINT_BYTES : 0)) {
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
