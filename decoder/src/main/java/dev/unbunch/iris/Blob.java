package dev.unbunch.iris;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What an attachment carries. */
public sealed interface Blob {
    /** The types that the engine has. */
    int CALL = 0;

    int PART = 1;
    int OBJECT_DATA = 2;

    /** A blob's type, and whether it is sent again if its packet is lost. */
    record Kind(int type, boolean reliable) {
        static Kind read(BitReader in) {
            return new Kind(in.bit("has a type") ? in.uint("blob type", 7) : CALL, in.bit("reliable"));
        }

        void write(BitWriter out) {
            out.bit(type != CALL).uint(type, type == CALL ? 0 : 7).bit(reliable);
        }
    }

    Kind kind();

    /**
     * An RPC.
     *
     * @param root null if it travels with its object. Under handle 0 it names the object.
     * @param target the subobject that is called; {@link Reference#NONE} for the object itself
     * @param function counts the RPCs of the target's class from 0, the base class's first, each class's by name
     * @param sent all of it from its size on, where it was read
     */
    record Call(
            Kind kind, @Nullable Reference root, Reference target, int group, int function, Bits parameters, Bits sent)
            implements Blob {
        private static final int SIZE_BITS = 24;

        private static Call read(BitReader in, Kind kind, boolean namesRoot, IrisLayout layout) {
            Bits rest = in.rest();
            int start = in.position();
            int size = in.uint("size", SIZE_BITS);
            Reference root = namesRoot ? Reference.read(in, "root", layout) : null;
            Reference named = namesRoot ? Reference.read(in, "target", layout) : null;
            int width = 4 * (in.uint("nibbles - 1", 2) + 1);
            int group = in.uint("group", width);
            int function = in.uint("function", width);
            Reference target = named != null ? named : Reference.read(in, "target", layout);
            if (start + size < in.position()) {
                throw in.error("a call is shorter than its header");
            }
            return new Call(
                    kind,
                    root,
                    target,
                    group,
                    function,
                    in.bits("parameters", start + size - in.position()),
                    rest.slice(0, size));
        }

        private void write(BitWriter out, IrisLayout layout) {
            BitWriter body = new BitWriter();
            if (root != null) {
                root.write(body, layout);
                target.write(body, layout);
            }
            int nibbles = Math.max(1, (Integer.SIZE - Integer.numberOfLeadingZeros(group | function) + 3) / 4);
            body.uint(nibbles - 1, 2).uint(group, 4 * nibbles).uint(function, 4 * nibbles);
            if (root == null) {
                target.write(body, layout);
            }
            out.uint(SIZE_BITS + body.length() + parameters.length(), SIZE_BITS)
                    .bits(body.toBits())
                    .bits(parameters);
        }
    }

    /**
     * A piece of a blob that is too large for a packet. The pieces of one have consecutive sequences.
     *
     * @param count how many there are; 0 except in the first
     * @param whole the kind of that blob; null except in the first
     */
    record Part(
            Kind kind, long sequence, int count, @Nullable Kind whole, Bits piece) implements Blob {
        public static final int PIECE_BITS = 1024;
        static final int MAX_COUNT = 4096;

        /** Cuts a blob into reliable parts. */
        public static List<Part> split(Blob blob, long firstSequence, IrisLayout layout) {
            BitWriter out = new BitWriter();
            writeContent(blob, out, layout);
            Bits all = out.toBits();
            int count = (all.length() + PIECE_BITS - 1) / PIECE_BITS;
            return IntStream.range(0, count)
                    .mapToObj(i -> new Part(
                            new Kind(PART, true),
                            firstSequence + i,
                            i == 0 ? count : 0,
                            i == 0 ? blob.kind() : null,
                            all.slice(i * PIECE_BITS, Math.min(PIECE_BITS, all.length() - i * PIECE_BITS))))
                    .toList();
        }

        private static Part read(BitReader in, Kind kind) {
            long sequence = Primitives.readVariable(in, "sequence", Primitives.V32);
            int count = in.bit("first") ? (int) Primitives.readVariable(in, "parts - 1", Primitives.V16) + 1 : 0;
            if (count > MAX_COUNT) {
                throw in.error("a blob has " + count + " parts, and the engine allows " + MAX_COUNT);
            }
            Kind whole = count > 0 ? Kind.read(in) : null;
            return new Part(
                    kind,
                    sequence,
                    count,
                    whole,
                    in.bits("piece", Primitives.readVariable(in, "bits", Primitives.V16)));
        }

        private void write(BitWriter out) {
            Primitives.writeVariable(out, sequence, Primitives.V32);
            out.bit(whole != null);
            if (whole != null) {
                Primitives.writeVariable(out, count - 1, Primitives.V16);
                whole.write(out);
            }
            Primitives.writeVariable(out, piece.length(), Primitives.V16);
            out.bits(piece);
        }
    }

    /** A batch that is too large for a packet. */
    record HugeObject(Kind kind, int debugFeatures, List<Entry> entries) implements Blob {
        private static HugeObject read(BitReader in, Kind kind, IrisLayout layout) {
            int count = in.uint("entries", 16);
            Dialect dialect = new Dialect(layout, Dialect.readFeatures(in, layout), true);
            return new HugeObject(kind, dialect.debugFeatures(), Entry.readAll(in, count, dialect));
        }

        private void write(BitWriter out, IrisLayout layout) {
            Dialect dialect = new Dialect(layout, debugFeatures, true);
            dialect.writeFeatures(out.uint(entries.size(), 16));
            entries.forEach(entry -> Entry.write(entry, out, dialect));
        }
    }

    /** A type of the game's own, which has no length. {@code rest} is all that follows in its object. */
    record OfGame(Kind kind, Bits rest) implements Blob {}

    /** {@code end} is where its object ends. */
    private static Blob read(BitReader in, Kind kind, boolean namesRoot, Dialect dialect, int end) {
        return switch (kind.type) {
            case CALL -> Call.read(in, kind, namesRoot, dialect.layout());
            case PART -> Part.read(in, kind);
            case OBJECT_DATA -> {
                if (dialect.huge()) {
                    throw in.error("a huge object holds another");
                }
                long bits = Primitives.readVariable(in, "bits", Primitives.V32);
                int start = in.position();
                HugeObject object = HugeObject.read(in, kind, dialect.layout());
                if (in.position() - start != bits) {
                    throw in.error("a huge object does not end where its size says");
                }
                yield object;
            }
            default -> new OfGame(kind, Batch.readUpTo(in, "the game's own blob", end));
        };
    }

    static Blob read(BitReader in, boolean namesRoot, Dialect dialect, int end) {
        in.begin("blob");
        Blob blob = read(in, Kind.read(in), namesRoot, dialect, end);
        in.end();
        return blob;
    }

    /**
     * Reads the joined pieces of a blob to their end.
     *
     * @param namesRoot whether they came under handle 0
     */
    static Blob readJoined(BitReader in, Kind kind, boolean namesRoot, IrisLayout layout) {
        Blob blob = switch (kind.type) {
            case CALL -> Call.read(in, kind, namesRoot, layout);
            case OBJECT_DATA -> HugeObject.read(in, kind, layout);
            default -> new OfGame(kind, in.bits("the game's own blob", in.remaining()));
        };
        if (in.hasRemaining()) {
            throw in.error(in.remaining() + " bits are left after the joined parts");
        }
        return blob;
    }

    static void write(Blob blob, BitWriter out, IrisLayout layout) {
        BitWriter content = new BitWriter();
        writeContent(blob, content, layout);
        blob.kind().write(out);
        if (blob instanceof HugeObject) {
            Primitives.writeVariable(out, content.length(), Primitives.V32);
        }
        out.bits(content.toBits());
    }

    private static void writeContent(Blob blob, BitWriter out, IrisLayout layout) {
        if (blob instanceof Call call) {
            call.write(out, layout);
        } else if (blob instanceof Part part) {
            part.write(out);
        } else if (blob instanceof HugeObject object) {
            object.write(out, layout);
        } else if (blob instanceof OfGame own) {
            out.bits(own.rest);
        }
    }
}
