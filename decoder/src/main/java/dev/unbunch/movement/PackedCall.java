package dev.unbunch.movement;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.codec.Encoding;
import dev.unbunch.codec.PackedMoves;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.MoveRole;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A call in the shape of {@code ServerMovePacked} and {@code ClientMoveResponsePacked}: a set bit, and a packed length that
 * is exactly the rest.
 *
 * @param name the stock name that its class gives it, if any
 * @param exact whether it was read as that RPC to its last bit
 * @param inside the bits behind the length
 */
record PackedCall(Arrival arrival, int index, @Nullable String name, boolean exact, Bits inside) {
    static final String MOVE = "ServerMovePacked";
    static final String ANSWER = "ClientMoveResponsePacked";

    /** The verdict and the time, which are all of a good answer. */
    static final int SHORTEST = 1 + Float.SIZE;

    /** No class has so many fields that their indexes need more bits. */
    private static final int WIDEST_INDEX = 11;

    /** A correction that is further from its move than this, in centimetres, may be measured from something else. */
    private static final double NEAR = 5000;

    /** Whether the bits from that offset to the end are such a call's parameters. */
    static boolean hasShape(Bits bits, int at) {
        int left = bits.length() - at;
        if (left < 1 + Byte.SIZE + SHORTEST) {
            return false;
        }
        long start = bits.peek(at, 1 + 2 * Byte.SIZE);
        return (start & 1) != 0 && sizesRest(start >>> 1, left - 1);
    }

    /** A copy of what follows the length, in parameters that {@linkplain #hasShape have the shape}. */
    static Bits insideOf(Bits bits, int at) {
        int start = at + 1 + lengthWidth(bits.peek(at + 1, 1));
        return bits.slice(start, bits.length() - start).copy();
    }

    /** Whether these bits start with a packed length of one or two bytes, which is that of all behind it. {@code left} counts both. */
    private static boolean sizesRest(long groups, int left) {
        boolean two = (groups & 1) != 0;
        long length = (groups & 0xFF) >>> 1 | (two ? (groups & 0xFFFF) >>> 9 << 7 : 0);
        return length == left - lengthWidth(groups) && !(two && (groups & 0x100) != 0);
    }

    private static int lengthWidth(long groups) {
        return Byte.SIZE << (groups & 1);
    }

    /** If it is the only field of a block, the width of its index; otherwise 0. This needs no class. */
    static int indexWidthAlone(Bits block) {
        int widest = Math.min(WIDEST_INDEX, block.length() - 1 - 2 * Byte.SIZE - SHORTEST);
        long start = widest < 1 ? 0 : block.peek(0, WIDEST_INDEX + 2 * Byte.SIZE);
        for (int width = 1; width <= widest; width++) {
            if (sizesRest(start >>> width, block.length() - width)
                    && hasShape(block, width + lengthWidth(start >>> width))) {
                return width;
            }
        }
        return 0;
    }

    /** Finds it as the only field of a block. */
    static @Nullable PackedCall alone(Arrival arrival, Bits block) {
        int width = indexWidthAlone(block);
        return width == 0
                ? null
                : new PackedCall(
                        arrival,
                        (int) block.peek(0, width),
                        null,
                        false,
                        insideOf(block, width + lengthWidth(block.peek(width, 1))));
    }

    boolean fromServer() {
        return arrival.direction().fromServer();
    }

    static float timeAt(Bits inside, int offset) {
        return Float.intBitsToFloat((int) inside.peek(offset, Float.SIZE));
    }

    /** Where a time stands bit for bit, or -1. */
    static int find(Bits inside, float time) {
        int wanted = Float.floatToRawIntBits(time);
        for (int at = 0; at + Float.SIZE <= inside.length(); at++) {
            if ((int) inside.peek(at, Float.SIZE) == wanted) {
                return at;
            }
        }
        return -1;
    }

    /** Where the stock move that starts at that offset ended. Null if no such move follows its time. */
    static @Nullable Place placeOfMove(Bits inside, int offset, Profile profile) {
        try {
            BitReader in = new BitReader(inside.slice(offset, inside.length() - offset));
            in.float32("time");
            Vector.readQuantized(in, Vector.Quantization.TENTHS, profile);
            Vector location = Vector.readQuantized(in, Vector.Quantization.HUNDREDTHS, profile);
            Rotator.read(in, Rotator.SHORT);
            in.bits("flags", in.bit("has flags") ? Byte.SIZE : 0);
            return new Place(location, in.bit("has base") ? in.packed64("base") : 0);
        } catch (WireException e) {
            return null;
        }
    }

    MoveCall asMove(Profile profile) {
        MoveCall move = new MoveCall(arrival, MoveRole.Kind.MOVE, name, name == null, null, null, inside, null);
        return exact ? move.at(timeAt(inside, 0), placeOfMove(inside, 0, profile)) : move;
    }

    /** Null if it has no time there. {@code start} is where its stock fields begin. */
    @Nullable
    MoveCall asAnswer(int start, Profile profile) {
        if (start + SHORTEST > inside.length() || !PackedMoves.isTime(timeAt(inside, start + 1))) {
            return null;
        }
        boolean good = inside.get(start);
        return new MoveCall(
                arrival,
                good ? MoveRole.Kind.ACK : MoveRole.Kind.CORRECTION,
                name,
                name == null,
                timeAt(inside, start + 1),
                good ? null : placeOfCorrection(inside.slice(start, inside.length() - start), profile),
                Bits.EMPTY,
                null);
    }

    /** Whether it is relative is said last, behind fields that differ by release and that a game may have changed. */
    private static @Nullable Place placeOfCorrection(Bits stock, Profile profile) {
        try {
            Bits sent = new BitWriter().packed(stock.length()).bits(stock).toBits();
            if (PackedMoves.RESPONSE.read(new BitReader(sent), "answer", Encoding.of(profile)) instanceof Struct whole
                    && whole.find("location") instanceof Value.Point location) {
                return NamedCalls.place(location, whole.find("base"), whole.find("relative_location"));
            }
            BitReader in = new BitReader(stock);
            in.bits("verdict and time", SHORTEST);
            boolean based = in.bit("has base");
            in.bits("flags", 3);
            Vector location = Vector.readPlain(in, profile);
            return Double.isFinite(location.distanceTo(Vector.ZERO))
                    ? new Place(location, based ? Place.SOME_BASE : 0)
                    : null;
        } catch (WireException e) {
            return null;
        }
    }

    /** A floor that does not move is a base too. So a correction close to a move in the world is itself in the world. */
    static Place settle(Place correction, Place move) {
        return correction.base() == Place.SOME_BASE && correction.point().distanceTo(move.point()) < NEAR
                ? new Place(correction.point(), move.base())
                : correction;
    }
}
