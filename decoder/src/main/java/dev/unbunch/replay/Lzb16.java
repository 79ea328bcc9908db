package dev.unbunch.replay;

import static dev.unbunch.replay.MatchWindow.u16;
import static dev.unbunch.replay.MatchWindow.u8;

import java.nio.ByteBuffer;

/** Oodle's LZB16, as far as recordings use it. */
final class Lzb16 {
    private static final int PIECE = 16 << 10;

    private Lzb16() {}

    static void expandBlock(ByteBuffer in, MatchWindow out, int blockEnd) throws ReplayException {
        while (out.position < blockEnd) {
            int end = Math.min(blockEnd, out.position + PIECE);
            int header = (u8(in) << 8) | u8(in);
            if (header >>> 14 != 0) {
                throw new ReplayException("it uses a kind of LZB16 piece that is not supported");
            }
            ByteBuffer piece = MatchWindow.take(in, header + 1);
            if (piece.remaining() == end - out.position) {
                out.literals(piece, piece.remaining(), end);
            } else {
                expandPiece(piece, out, end);
            }
        }
    }

    private static void expandPiece(ByteBuffer in, MatchWindow out, int end) throws ReplayException {
        while (out.position < end) {
            int token = u8(in);
            int literals = (token & 15) + ((token & 15) == 15 ? extra(in) : 0);
            // The last token of a piece often asks for more literals than there is room for.
            out.literals(in, Math.min(literals, end - out.position), end);
            if (out.position == end) {
                return;
            }
            int extension = token >>> 4 == 15 ? u8(in) : -1;
            if (extension < 0) {
                out.match(u16(in), (token >>> 4) + 4, end);
            } else if (extension < 128) {
                out.match(u16(in), 19 + extension + (extension == 127 ? extra(in) : 0), end);
            } else {
                int length = (extension >>> 3) & 15;
                out.match(extension & 7, length + 4 + (length == 15 ? extra(in) : 0), end);
            }
        }
    }

    private static int extra(ByteBuffer in) {
        int first = u8(in);
        return first < 192 ? first : (first & 63) * 256 + u8(in);
    }
}
