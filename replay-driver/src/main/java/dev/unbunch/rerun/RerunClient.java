package dev.unbunch.rerun;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.driver.ClientDriver;
import dev.unbunch.driver.ClientLogin;
import dev.unbunch.driver.ConnectionListener;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.driver.Outlet;
import dev.unbunch.net.Endpoint;
import dev.unbunch.session.Bursts;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** One client of a rerun, from its handshake to its close. It has no socket or clock. */
public final class RerunClient implements ConnectionListener {
    /** The longest time between two ticks. A script that sends on every frame never needs these. */
    private static final long IDLE_TICK = DriverSettings.SECOND / 20;

    private final ClientScript script;
    private final Pace pace;
    private final RerunTally tally;
    private final ClientLogin login;
    private final ClientDriver driver;
    private @Nullable Performer performer;
    private long started;
    private long lastTick;

    private final Bursts bursts = new Bursts();
    private long lastArrival;
    private boolean ticked;
    private boolean joined;
    private boolean leaving;
    private boolean ended;

    public RerunClient(
            ClientScript script,
            ControlMessage request,
            boolean adoptChecksum,
            Pace pace,
            Endpoint server,
            Outlet outlet,
            Random random,
            RerunTally tally) {
        this.script = script;
        this.pace = pace;
        this.tally = tally;
        login = ClientLogin.of(request);
        Outlet counted = (to, payload) -> {
            tally.bytesSent += payload.byteLength();
            outlet.send(to, payload);
        };
        DriverSettings settings = script.settings.withTimeout(pace.patience());
        driver = new ClientDriver(settings, server, login, this, counted, random);
        if (adoptChecksum) {
            driver.adoptChecksum();
        }
    }

    /** Takes a datagram for the next tick. */
    public void receive(Endpoint from, Bits payload, long now) {
        long spacing = bursts.add(now);
        if (spacing >= 0 && joined && !leaving) {
            tally.tickSpacing.add(spacing);
        }
        lastArrival = now;
        tally.bytesReceived += payload.byteLength();
        driver.receive(from, payload);
    }

    /** Whether it should be ticked as soon as a datagram comes, since each step of a login answers one. */
    public boolean isEager() {
        return !joined || leaving;
    }

    /** When it must be ticked again. */
    public long nextTick() {
        long due = joined && !leaving && performer != null ? performer.nextDue() : Long.MAX_VALUE;
        return Math.min(lastTick + IDLE_TICK, due > lastTick ? due : lastTick + IDLE_TICK / 4);
    }

    public void tick(long now) {
        started = ticked ? started : now;
        ticked = true;
        lastTick = now;
        driver.tick(now, () -> act(now));
        if (driver.isFinished() && !ended) {
            end();
        }
    }

    private void act(long now) {
        NetConnection connection = driver.connection();
        if (leaving || connection == null || !connection.isOpen()) {
            return;
        }
        Performer current = performer(connection);
        // No message answers Join: the first actor does, or if the recording had none, the ack.
        if (!joined
                && (current.hasActor()
                        || (!script.hadActors
                                && login.isLoggedIn()
                                && connection.unacknowledged(ChannelType.CONTROL_INDEX) == 0))) {
            joined = true;
            tally.joined++;
            tally.joinTime.add(now - started);
            current.start(now);
        }
        if (joined) {
            current.perform(now);
            if (current.isDelivered() && now >= current.nextDue()) {
                leave();
            }
        } else if (now - started > 2 * pace.patience()) {
            connection.close(login.isLoggedIn() ? "no actor came after Join" : "the login was not answered");
        }
    }

    private Performer performer(NetConnection connection) {
        // Before the join, the connection may be a second one that offers the server's checksum.
        if (performer == null || (!login.isLoggedIn() && !performer.hasActor())) {
            performer = new Performer(script, pace, connection, tally);
        }
        return performer;
    }

    /** Closes the connection properly. It must still be ticked until it {@link #isFinished}. */
    public void leave() {
        if (!leaving && driver.closeReason() == null) {
            leaving = true;
            driver.close(script.closeReason);
        }
    }

    public boolean isFinished() {
        return ended;
    }

    private void end() {
        ended = true;
        tally.ended++;
        NetConnection connection = driver.connection();
        boolean unanswered = connection == null && lastArrival == 0;
        String reason = unanswered
                ? "the handshake was not answered"
                : leaving ? "the rerun was stopped before it joined" : String.valueOf(driver.closeReason());
        if (!joined) {
            tally.refused.merge(reason, 1L, Long::sum);
        } else if (!leaving && !requireNonNull(performer).isDelivered()) {
            tally.dropped.merge(reason, 1L, Long::sum);
        }
        if (performer != null) {
            performer.abandon();
        }
    }

    @Override
    public void actorBunch(NetConnection connection, Bunch bunch) {
        performer(connection).receive(bunch);
    }

    @Override
    public void packetDecided(long sentAt, boolean delivered, boolean newest) {
        tally.packetsDelivered += delivered ? 1 : 0;
        tally.packetsLost += delivered ? 0 : 1;
        if (delivered && newest) {
            tally.roundTrip.add(lastArrival - sentAt);
        }
    }

    @Override
    public void packetReceived(int missedBefore) {
        tally.packetsReceived++;
        tally.packetsMissed += missedBefore;
    }
}
