package dev.unbunch.handshake;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A packet of the SteamAuth handler, which checks the player's ticket between the handshake and Hello. It hides
 * nothing: the ticket and the id are in the clear.
 *
 * @param ticket in hex; empty except in a request
 * @param accepted a result's verdict
 */
public record SteamAuth(Type type, String ticket, long steamId, boolean accepted) {
    /** In the order of their numbers, from 1. */
    public enum Type {
        REQUEST("SteamAuth request"),
        RESULT("SteamAuth result"),
        RESEND_REQUEST("SteamAuth resend request"),
        RESEND_RESULT("SteamAuth resend result");

        private final String label;

        Type(String label) {
            this.label = label;
        }

        @Override
        public String toString() {
            return label;
        }
    }

    private static final List<Type> TYPES = List.of(Type.values());

    /** The type, the ticket's length and four of its digits. */
    private static final int SHORTEST_START = 8 + 32 + 32;

    /**
     * Whether the bits behind a set layer flag are exactly such a packet. Ciphertext and compressed bytes have other
     * lengths, so no profile need say that the handler is there.
     */
    public static boolean fits(Bits content) {
        int type = content.length() < Byte.SIZE ? 0 : (int) content.peek(0, Byte.SIZE);
        return switch (type) {
            case 1 ->
                startsRequest(content)
                        && content.length() == 8 + 32 + Byte.SIZE * content.peek(8, 32) + 64
                        && content.peek(content.length() - 64 - 8, 8) == 0;
            case 2 -> content.length() == 8 + 32 && content.peek(8, 32) <= 1;
            case 3, 4 -> content.length() == 8;
            default -> false;
        };
    }

    /** Whether they start as a request does, which is all that a short snap length leaves of one. */
    public static boolean startsRequest(Bits content) {
        if (content.length() < SHORTEST_START || content.peek(0, 8) != 1 || content.peek(8, 32) > Character.MAX_VALUE) {
            return false;
        }
        long digits = Math.min(content.peek(8, 32) - 1, (content.length() - 40) / Byte.SIZE);
        return LongStream.range(0, digits).allMatch(i -> HexFormat.isHexDigit((int) content.peek(40 + 8 * (int) i, 8)));
    }

    /** The bits must {@link #fits fit}. */
    public static SteamAuth read(BitReader in) {
        Type type = TYPES.get(in.uint("type", Byte.SIZE) - 1);
        in.note(type);
        return type == Type.REQUEST
                ? new SteamAuth(type, in.string("ticket"), in.unsigned("Steam id", Long.SIZE), false)
                : new SteamAuth(type, "", 0, type == Type.RESULT && in.int32("accepted") != 0);
    }

    public void write(BitWriter out) {
        out.uint(TYPES.indexOf(type) + 1, Byte.SIZE);
        if (type == Type.REQUEST) {
            out.string(ticket).uint(steamId, Long.SIZE);
        } else if (type == Type.RESULT) {
            out.int32(accepted ? 1 : 0);
        }
    }
}
