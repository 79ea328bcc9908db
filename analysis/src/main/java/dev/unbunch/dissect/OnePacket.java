package dev.unbunch.dissect;

import dev.unbunch.merge.Analysis;
import dev.unbunch.merge.Merger;
import dev.unbunch.session.Connection;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.SessionInfo;
import java.util.ArrayList;
import java.util.List;

/** Waits for the packets of one frame, and dissects no other. */
public final class OnePacket implements Analysis {
    private final SessionInfo info;
    private final long number;
    private final List<Piece> pieces = new ArrayList<>();

    public OnePacket(SessionInfo info, long number) {
        this.info = info;
        this.number = number;
    }

    @Override
    public SessionListener follow(Connection connection, Merger session) {
        return PacketDissector.of(
                info, connection, other -> other == number, piece -> session.execute(() -> pieces.add(piece)));
    }

    public boolean hasFound() {
        return !pieces.isEmpty();
    }

    /** It is asked once, after decoding. */
    public List<PacketTree> trees() {
        return TreeAssembly.of(pieces);
    }
}
