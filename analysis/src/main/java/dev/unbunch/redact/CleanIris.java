package dev.unbunch.redact;

import dev.unbunch.actor.NetObject;
import dev.unbunch.bits.BitCanvas;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.FieldList;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.iris.Blob;
import dev.unbunch.iris.IrisBunch;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.iris.IrisText;
import dev.unbunch.iris.PartAssembly;
import dev.unbunch.session.Connection;
import dev.unbunch.session.SessionListener;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What takes the place of each Iris bunch in the copy. Its framing, creations and paths stay, so that the copy is read
 * as the original is. A secret may straddle the parts of a large blob, so those are cleaned as one.
 */
final class CleanIris implements SessionListener {
    private static final String[] UNREAD = {
        "state", "parameters", "class data", "the game's own blob", "the game's own streams"
    };

    private record Piece(long sequence, long fingerprint) {}

    /** A blob that became whole. It is cleaned when first asked for, since by then every secret is known. */
    private record Joined(Bits bits, Blob.Kind kind, boolean namesRoot, IrisLayout layout) {}

    private record Place(Joined whole, int offset) {}

    private final boolean strict;
    private final Replacements replacements;
    private final UnaryOperator<Bits> undelivered;
    private final Map<Long, IrisLayout> layouts = new HashMap<>();
    private final Map<Piece, Place> pieces = new HashMap<>();
    private final IdentityHashMap<Joined, Bits> cleaned = new IdentityHashMap<>();
    private final Set<Bits> pathSegments = new HashSet<>();

    /** {@code undelivered} gives what stands for a part whose blob never became whole. */
    CleanIris(boolean strict, Replacements replacements, UnaryOperator<Bits> undelivered) {
        this.strict = strict;
        this.replacements = replacements;
        this.undelivered = undelivered;
    }

    @Override
    public void irisBunch(Connection connection, Arrival arrival, Bunch bunch, @Nullable IrisBunch content) {
        if (content != null) {
            layouts.put(bunch.payload().fingerprint(), content.layout());
        }
    }

    @Override
    public void irisJoined(Connection connection, Arrival arrival, PartAssembly.Whole whole, IrisLayout layout) {
        Joined joined = new Joined(whole.bits(), whole.kind(), whole.owner() == 0, layout);
        int offset = 0;
        for (Blob.Part part : whole.parts()) {
            pieces.put(new Piece(part.sequence(), part.piece().fingerprint()), new Place(joined, offset));
            offset += part.piece().length();
        }
    }

    @Override
    public void objectExported(Connection connection, Arrival arrival, NetObject object) {
        if (connection.login().usesIris()) {
            pathSegments.add(IrisText.characters(object.name()));
        }
    }

    /** Null if the bunch was not read as Iris. {@code early} is set for one from before Join. */
    @Nullable
    Bits clean(Bits payload, boolean early) {
        IrisLayout layout = layouts.isEmpty() ? null : layouts.get(payload.fingerprint());
        return layout == null ? null : clean(payload, strict || early, in -> IrisBunch.read(in, layout));
    }

    private Bits clean(Bits sent, boolean blank, Consumer<BitReader> reader) {
        FieldList fields = new FieldList();
        reader.accept(new BitReader(sent, fields));
        BitCanvas canvas = new BitCanvas(sent).put(sent, replacements.apply(sent));
        long sequence = 0;
        for (FieldList.Field field : fields.all()) {
            if (field.name().equals("sequence")) {
                sequence = ((Number) field.value()).longValue();
            } else if (field.name().equals("piece")) {
                canvas.put((Bits) field.value(), cleanPiece(sequence, (Bits) field.value()));
            }
        }
        if (blank) {
            fields.runs(UNREAD).forEach(canvas::blank);
            for (Bits text : fields.runs("name", "string")) {
                if (!pathSegments.contains(text)) {
                    canvas.put(text, "x".repeat(text.byteLength()));
                }
            }
        }
        return canvas.toBits();
    }

    private Bits cleanPiece(long sequence, Bits piece) {
        Place place = pieces.get(new Piece(sequence, piece.fingerprint()));
        if (place == null) {
            return undelivered.apply(piece);
        }
        Joined whole = place.whole;
        Bits clean = cleaned.get(whole);
        if (clean == null) {
            clean = clean(whole.bits, strict, in -> Blob.readJoined(in, whole.kind, whole.namesRoot, whole.layout));
            cleaned.put(whole, clean);
        }
        return clean.slice(place.offset, piece.length());
    }
}
