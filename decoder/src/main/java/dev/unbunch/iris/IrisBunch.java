package dev.unbunch.iris;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bunch of the DataStream channel: a stream of token definitions, and then the replication stream.
 *
 * @param entries the destroys first
 * @param gameStreams the data of streams that the game has added, which have no length
 */
public record IrisBunch(
        IrisLayout layout, List<Token> tokens, int debugFeatures, List<Entry> entries, Bits gameStreams) {
    private static final int STOCK_STREAMS = 2;
    private static final int MAX_ENTRIES = 8191;

    public static IrisBunch of(IrisLayout layout, Entry... entries) {
        return new IrisBunch(layout, List.of(), 0, List.of(entries), Bits.EMPTY);
    }

    /** Whether each object of a batch has a size, as {@code net.Iris.ReplicationWriter.WriteBatchSizePerObject} gives it. */
    public boolean hasObjectSizes() {
        return (debugFeatures & Dialect.OBJECT_SIZES) != 0;
    }

    /** Null unless it ends exactly with the bits. */
    public static @Nullable IrisBunch tryRead(Bits payload, IrisLayout layout) {
        try {
            return read(new BitReader(payload), layout);
        } catch (WireException e) {
            return null;
        }
    }

    /** Null unless some layout reads batches from these bits, which no other channel's bunch does by chance. */
    public static @Nullable IrisBunch ofAnyLayout(Bits payload) {
        for (IrisLayout layout : IrisLayout.values()) {
            IrisBunch bunch = tryRead(payload, layout);
            if (bunch != null && bunch.hasBatches()) {
                return bunch;
            }
        }
        return null;
    }

    public boolean hasBatches() {
        return entries.stream().anyMatch(Batch.class::isInstance);
    }

    /** Throws a {@link WireException} unless it ends exactly with the bits. */
    public static IrisBunch read(BitReader in, IrisLayout layout) {
        int streams = in.uint("streams - 1", 5) + 1;
        long withData = in.unsigned("streams with data", streams);
        if (streams < STOCK_STREAMS) {
            throw in.error("there is no replication stream");
        }
        if (layout == IrisLayout.V5_6 && in.bit("has state changes")) {
            for (int i = Long.bitCount(in.unsigned("streams that change", streams)); i > 0; i--) {
                in.uint("stream state", 4);
            }
        }
        List<Token> tokens = (withData & 1) == 0
                ? List.of()
                : Primitives.readList(in, "another token", () -> Token.readDefinition(in, layout));
        int features = (withData & 2) == 0 ? 0 : Dialect.readFeatures(in, layout);
        List<Entry> entries = (withData & 2) == 0 ? List.of() : readEntries(in, new Dialect(layout, features, false));
        Bits own = withData >>> STOCK_STREAMS == 0 ? Bits.EMPTY : in.bits("the game's own streams", in.remaining());
        if (in.hasRemaining()) {
            throw in.error(in.remaining() + " bits are left after the last stream");
        }
        return new IrisBunch(layout, tokens, features, entries, own);
    }

    private static List<Entry> readEntries(BitReader in, Dialect dialect) {
        int count = in.uint("entries", 16);
        int destroys = count == 0 ? 0 : in.uint("destroys", 16);
        if (count > MAX_ENTRIES || destroys > count) {
            throw in.error(destroys + " destroys among " + count + " entries");
        }
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < destroys; i++) {
            entries.add(Entry.Destroy.read(in, dialect.layout()));
        }
        entries.addAll(Entry.readAll(in, count - destroys, dialect));
        return entries;
    }

    public Bits write() {
        int streams = STOCK_STREAMS + (gameStreams.isEmpty() ? 0 : 1);
        BitWriter out = new BitWriter()
                .uint(streams - 1, 5)
                .bit(!tokens.isEmpty())
                .bit(!entries.isEmpty())
                .uint(1, streams - STOCK_STREAMS);
        if (layout == IrisLayout.V5_6) {
            out.bit(false);
        }
        if (!tokens.isEmpty()) {
            Primitives.writeList(out, tokens, token -> token.writeDefinition(out, layout));
        }
        if (!entries.isEmpty()) {
            Dialect dialect = new Dialect(layout, debugFeatures, false);
            dialect.writeFeatures(out);
            out.uint(entries.size(), 16)
                    .uint(
                            entries.stream()
                                    .filter(Entry.Destroy.class::isInstance)
                                    .count(),
                            16);
            entries.forEach(entry -> Entry.write(entry, out, dialect));
        }
        return out.bits(gameStreams).toBits();
    }
}
