package dev.unbunch.iris;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A number that stands for a text.
 *
 * @param index 0 for none
 * @param byServer which end made it; always false in 5.4, where the sender did
 * @param text null unless it is defined here
 */
public record Token(
        int type, long index, boolean byServer, @Nullable String text) {
    /** The types: strings and path segments, names, and gameplay tags. */
    public static final int STRING = 0;

    public static final int NAME = 1;
    public static final int TAG = 2;

    private static final List<String> TEXT_FIELDS = List.of("string", "name", "tag");

    static Token readDefinition(BitReader in, IrisLayout layout) {
        in.begin("token");
        Token token = readNumber(in, layout);
        if (token.index != 0) {
            token = token.defined(in, in.uint("type", layout.tokenTypeBits()));
        }
        in.end();
        in.note(token.text);
        return token;
    }

    void writeDefinition(BitWriter out, IrisLayout layout) {
        writeNumber(out, layout);
        if (text != null) {
            IrisText.write(out.uint(type, layout.tokenTypeBits()), text);
        }
    }

    /** One segment of an object's path. */
    static Token readPath(BitReader in, IrisLayout layout) {
        Token token = readNumber(in, layout);
        return !in.bit("defined here")
                ? token
                : token.defined(in, layout.hasSharedTokens() ? STRING : in.uint("type", layout.tokenTypeBits()));
    }

    void writePath(BitWriter out, IrisLayout layout) {
        writeNumber(out, layout);
        out.bit(text != null);
        if (text != null) {
            IrisText.write(out.uint(type, layout.hasSharedTokens() ? 0 : layout.tokenTypeBits()), text);
        }
    }

    private static Token readNumber(BitReader in, IrisLayout layout) {
        long index = Primitives.readVariable(in, "token index", Primitives.V32);
        return new Token(STRING, index, index != 0 && layout.hasSharedTokens() && in.bit("made by the server"), null);
    }

    private void writeNumber(BitWriter out, IrisLayout layout) {
        Primitives.writeVariable(out, index, Primitives.V32);
        if (index != 0 && layout.hasSharedTokens()) {
            out.bit(byServer);
        }
    }

    private Token defined(BitReader in, int ofType) {
        if (ofType > TAG) {
            throw in.error("token type " + ofType + " is the game's own, and has data of an unknown length");
        }
        return new Token(ofType, index, byServer, IrisText.read(in, TEXT_FIELDS.get(ofType)));
    }
}
