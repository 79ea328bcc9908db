package dev.unbunch.dissect;

import dev.unbunch.merge.Analysis;
import dev.unbunch.merge.Merger;
import dev.unbunch.session.Connection;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.SessionInfo;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Dissects every packet of a session as it is decoded, and afterwards gives the trees in frame order. */
public final class AllPackets implements Analysis, Closeable {
    private final SessionInfo info;
    private final PieceSorter sorter;

    public AllPackets(SessionInfo info) {
        this(info, PieceSorter.RUN_BYTES);
    }

    AllPackets(SessionInfo info, int runBytes) {
        this.info = info;
        sorter = new PieceSorter(runBytes);
    }

    @Override
    public SessionListener follow(Connection connection, Merger session) {
        return PacketDissector.of(info, connection, number -> true, piece -> {
            PieceSorter.Entry entry =
                    new PieceSorter.Entry(piece.arrival().number(), piece.connectionId(), PieceCodec.write(piece));
            session.execute(() -> sorter.add(entry), entry.weight());
        });
    }

    /** The number of the next frame that has a tree, or {@link Long#MAX_VALUE} after the last. */
    public long nextNumber() throws IOException {
        PieceSorter.Entry next = sorter.peek();
        return next == null ? Long.MAX_VALUE : next.number();
    }

    /** The trees of that frame. */
    public List<PacketTree> next() throws IOException {
        List<Piece> pieces = new ArrayList<>();
        for (long number = nextNumber(); number != Long.MAX_VALUE && nextNumber() == number; ) {
            pieces.add(PieceCodec.read(sorter.remove().bytes()));
        }
        return TreeAssembly.of(pieces);
    }

    @Override
    public void close() throws IOException {
        sorter.close();
    }
}
