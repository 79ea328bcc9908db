package dev.unbunch.demo;

import dev.unbunch.actor.NetObject;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.driver.DemoNetDriver;
import dev.unbunch.net.Direction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Records one observed connection: the server's actor bunches as frames, and the rest beside them. */
public final class ConnectionRecorder implements DeliveredStream.Receiver {
    /** Packets this close together left in one tick of the server, and share a frame. */
    private static final long TICK_SPREAD = 1_000_000;

    private final DemoNetDriver driver;
    private final long startTime;
    private final boolean clientSide;
    private final List<Runnable> tick = new ArrayList<>();
    private long tickTime;
    private boolean sideInTick;

    /** Without {@code clientSide}, neither the client's bunches nor any control message is kept. */
    public ConnectionRecorder(DemoNetDriver driver, long startTime, boolean clientSide) {
        this.driver = driver;
        this.startTime = startTime;
        this.clientSide = clientSide;
    }

    @Override
    public void exported(long time, NetObject object) {
        add(time, false, () -> driver.export(object.toExport(ObjectRef.of(object.outerGuid()))));
    }

    @Override
    public void bunch(long time, Direction direction, Bunch bunch) {
        if (direction.fromServer() && bunch.channel() != ChannelType.CONTROL_INDEX) {
            add(time, false, () -> driver.connection().send(bunch.forwarded(bunch.isReliable())));
        } else if (clientSide) {
            add(time, true, () -> driver.keep(direction, bunch));
        }
    }

    private void add(long time, boolean side, Runnable action) {
        long offset = Math.max(tickTime, time - startTime);
        // A reader takes a frame before the side bunches of the same time, so what follows those needs a later one.
        if (offset - tickTime >= TICK_SPREAD || (sideInTick && !side)) {
            endTick();
            tickTime = Math.max(offset, (long) (Math.nextUp((float) (tickTime / 1e9)) * 1e9));
        }
        sideInTick |= side;
        tick.add(action);
    }

    private void endTick() {
        driver.tick(tickTime, () -> tick.forEach(Runnable::run));
        tick.clear();
        sideInTick = false;
    }

    /** Puts everything so far into the file. */
    public void flush() throws IOException {
        endTick();
        driver.flush();
    }

    public void finish() throws IOException {
        endTick();
        driver.finish();
    }
}
