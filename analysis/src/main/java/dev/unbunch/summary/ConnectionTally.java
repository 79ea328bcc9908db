package dev.unbunch.summary;

import dev.unbunch.merge.Merger;
import dev.unbunch.merge.Totals;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Damage;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.Fault;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.SessionInfo;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Adds up one connection for its session's summary. */
final class ConnectionTally implements SessionListener {
    private final SessionInfo info;
    private final Decoding decoding;
    private final Merger session;
    private final SessionTally total;
    private final SessionTally inWindow;
    private final Totals<String, Summary.ActorGroup> classes =
            new Totals<>(SessionTally.MAX_CLASSES, Summary.ActorGroup::plus);
    private final Queue<Summary.TopActor> topActors = new PriorityQueue<>(Summary.TopActor.COSTLIEST_FIRST.reversed());
    private @Nullable Damage firstDamagedPacket;
    private @Nullable Damage firstDamagedBunch;

    /** With no window, both tallies are the same one. */
    ConnectionTally(SessionInfo info, Decoding decoding, Merger session, SessionTally total, SessionTally inWindow) {
        this.inWindow = inWindow;
        this.info = info;
        this.decoding = decoding;
        this.session = session;
        this.total = total;
    }

    @Override
    public void actorEnded(Connection connection, Actor actor) {
        if (!connection.isInWindow(actor)) {
            return;
        }
        String label = connection.labelOf(actor);
        String name = label == null ? "(unknown)" : label;
        double seconds = connection.secondsOpen(actor);
        Summary.ActorGroup group = new Summary.ActorGroup(
                name,
                actor.className() == null && connection.objects().get(actor.namingGuid()) != null,
                1,
                actor.bunches(),
                actor.bits(),
                actor.updates(),
                seconds);
        classes.add(group.key(), group);
        if (topActors.size() < Summary.TOP_ACTORS
                || actor.bits() > topActors.element().bits()) {
            topActors.add(new Summary.TopActor(
                    info.id(), connection.id(), actor.id(), name, actor.bits(), actor.updates(), seconds));
        }
        if (topActors.size() > Summary.TOP_ACTORS) {
            topActors.remove();
        }
    }

    @Override
    public void damage(Connection connection, Damage damage) {
        if (damage.fault() == Fault.Unreadable.PACKET) {
            firstDamagedPacket = firstDamagedPacket == null ? damage : firstDamagedPacket;
        } else {
            firstDamagedBunch = firstDamagedBunch == null ? damage : firstDamagedBunch;
        }
    }

    @Override
    public void connectionEnded(Connection connection) {
        ConnectionSummary summary =
                ConnectionSummary.of(info, connection, decoding.schemas().apply(connection));
        FirstDamage damage = new FirstDamage(firstDamagedPacket, firstDamagedBunch, connection.firstUnfit());
        Misfits misfits = Misfits.of(connection);
        session.execute(() -> {
            total.add(summary, classes, topActors, damage);
            total.misfits.add(misfits);
        });
        if (!inWindow.equals(total) && connection.isInWindow()) {
            ConnectionSummary part = summary.inWindowOf(info, connection);
            session.execute(() -> inWindow.add(part, classes, topActors, damage));
        }
    }
}
