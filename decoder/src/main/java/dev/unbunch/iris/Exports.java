package dev.unbunch.iris;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import java.util.List;

/**
 * What follows a batch and names the things that its objects refer to.
 *
 * @param mustBeMapped the objects that must be loaded before the batch is applied
 */
public record Exports(List<Token> tokens, List<Reference> objects, List<Long> mustBeMapped) {
    static Exports read(BitReader in, IrisLayout layout) {
        in.begin("exports");
        Exports exports = new Exports(
                layout.hasSharedTokens()
                        ? Primitives.readList(in, "another token", () -> Token.readDefinition(in, layout))
                        : List.of(),
                Primitives.readList(in, "another export", () -> Reference.readExport(in, layout)),
                Primitives.readList(
                        in, "another to be mapped", () -> Primitives.readOptionalHandle(in, "must be mapped")));
        in.end();
        return exports;
    }

    void write(BitWriter out, IrisLayout layout) {
        if (layout.hasSharedTokens()) {
            Primitives.writeList(out, tokens, token -> token.writeDefinition(out, layout));
        }
        Primitives.writeList(out, objects, object -> object.writeExport(out, layout));
        Primitives.writeList(out, mustBeMapped, handle -> Primitives.writeOptionalHandle(out, handle));
    }
}
