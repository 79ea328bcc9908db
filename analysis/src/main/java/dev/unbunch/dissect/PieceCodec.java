package dev.unbunch.dissect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.net.Direction;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A piece as bytes, for as long as it waits to be sorted. Only the process that wrote them reads them. */
@SuppressWarnings("EnumOrdinal") // The bytes do not outlive the process.
final class PieceCodec {
    private static final int START = 0;
    private static final int INSIDE = 1;
    private static final int APART = 2;
    private static final int UNDER = 3;
    private static final int NOTE = 4;

    private ByteBuffer bytes;

    private PieceCodec(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    static byte[] write(Piece piece) {
        PieceCodec out = new PieceCodec(ByteBuffer.allocate(512));
        Arrival arrival = piece.arrival();
        out.put(piece.connectionId()).put(arrival.direction().ordinal());
        out.put(arrival.number()).put(arrival.time()).put(arrival.sequence());
        if (piece.part() instanceof Piece.Start start) {
            out.put(START)
                    .put(start.decrypted() ? 1 : 0)
                    .put(start.title())
                    .put(start.summary())
                    .put(start.bits())
                    .put(start.root());
        } else if (piece.part() instanceof Piece.Inside inside) {
            out.put(INSIDE).put(inside.id()).put(inside.offset()).put(inside.root());
        } else if (piece.part() instanceof Piece.Apart apart) {
            out.put(APART)
                    .put(apart.id())
                    .put(apart.source().ordinal())
                    .put(apart.title())
                    .put(apart.bits())
                    .put(apart.root());
        } else if (piece.part() instanceof Piece.Under under) {
            out.put(UNDER).put(under.id()).put(under.offset()).put(under.root());
        } else if (piece.part() instanceof Piece.Note note) {
            out.put(NOTE).put(note.updated() ? 1 : 0).put(note.text());
        }
        return Arrays.copyOf(out.bytes.array(), out.bytes.position());
    }

    static Piece read(byte[] bytes) {
        PieceCodec in = new PieceCodec(ByteBuffer.wrap(bytes));
        return new Piece(
                in.small(),
                new Arrival(Direction.values()[in.small()], in.number(), in.number(), in.number()),
                switch (in.small()) {
                    case START -> new Piece.Start(in.small() == 1, in.text(), in.text(), in.bits(), in.node());
                    case INSIDE -> new Piece.Inside(in.small(), in.small(), in.node());
                    case APART ->
                        new Piece.Apart(
                                in.small(), PacketTree.Source.values()[in.small()], in.text(), in.bits(), in.node());
                    case UNDER -> new Piece.Under(in.small(), in.small(), in.node());
                    default -> new Piece.Note(in.small() == 1, in.text());
                });
    }

    private PieceCodec put(Node node) {
        put(node.name).put(node.offset).put(node.width).put(node.value).put(node.tags.size());
        node.tags.forEach(tag -> put(tag.kind().ordinal()).put(tag.value()));
        put(node.children.size());
        node.children.forEach(this::put);
        return this;
    }

    private PieceCodec put(String text) {
        return put(text.getBytes(UTF_8));
    }

    private PieceCodec put(Bits bits) {
        return put(bits.toBytes()).put(bits.length());
    }

    private PieceCodec put(byte[] run) {
        put(run.length).room(run.length).put(run);
        return this;
    }

    /** Seven bits to a byte, since most numbers are small. */
    private PieceCodec put(long number) {
        room(10);
        long rest = number;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes.put((byte) (rest | 0x80));
        }
        bytes.put((byte) rest);
        return this;
    }

    private ByteBuffer room(int count) {
        if (bytes.remaining() < count) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + count).put(bytes.flip());
        }
        return bytes;
    }

    private Node node() {
        Node node = new Node(text(), small(), small(), text());
        for (int tags = small(); tags > 0; tags--) {
            node.tag(FieldTree.Kind.values()[small()], text());
        }
        for (int children = small(); children > 0; children--) {
            node.children.add(node());
        }
        return node;
    }

    private String text() {
        return new String(run(), UTF_8);
    }

    private Bits bits() {
        return Bits.of(run()).slice(0, small());
    }

    private byte[] run() {
        byte[] run = new byte[small()];
        bytes.get(run);
        return run;
    }

    private int small() {
        return (int) number();
    }

    private long number() {
        long number = 0;
        byte next = -1;
        for (int shift = 0; next < 0; shift += 7) {
            next = bytes.get();
            number |= (next & 0x7FL) << shift;
        }
        return number;
    }
}
