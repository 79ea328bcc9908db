package dev.unbunch.replication;

import dev.unbunch.layout.Linkers;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Connection;
import dev.unbunch.stock.SharedCandidates;
import java.util.function.Function;

/** What the connections of one session share to read their objects. */
public final class ClassSources {
    final Function<Connection, Schema> schemas;
    final Linkers linkers = new Linkers();
    final SharedCandidates candidates = new SharedCandidates(linkers);
    private boolean looksAhead;

    public ClassSources(Function<Connection, Schema> schemas) {
        this.schemas = schemas;
    }

    /**
     * Lets the first updates of each class wait for what later ones show of it. They then come after their bunch, and
     * perhaps after their actor has ended. It must be called before anything is decoded.
     */
    public void lookAhead() {
        looksAhead = true;
    }

    boolean looksAhead() {
        return looksAhead;
    }
}
