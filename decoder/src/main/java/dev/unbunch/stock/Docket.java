package dev.unbunch.stock;

import java.util.ArrayList;
import java.util.List;

/** One class's trial: since when it runs, and the blocks that wait for its verdict. */
public final class Docket {
    public final long since;
    public final List<SeenBlock> waiting = new ArrayList<>(2);

    /** Roughly what the trial's blocks keep. */
    public int bytes;

    public Docket(long since) {
        this.since = since;
    }
}
