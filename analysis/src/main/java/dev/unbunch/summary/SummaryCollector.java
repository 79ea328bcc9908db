package dev.unbunch.summary;

import dev.unbunch.diagnose.Diagnoser;
import dev.unbunch.diagnose.FindingCount;
import dev.unbunch.diagnose.Overrides;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Damage;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.Dataset;
import dev.unbunch.source.OpenSession;
import dev.unbunch.source.SessionInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Gathers a {@link Summary} from the events of a session. */
public final class SummaryCollector implements SessionListener {
    private static final int MAX_GROUPS = 10_000;

    private final List<ConnectionSummary> connections = new ArrayList<>();
    private final Map<Counter, Long> counts = new EnumMap<>(Counter.class);
    private long connectionCount;
    private final Map<String, Summary.ActorGroup> actors = new HashMap<>();
    private final Queue<Summary.TopActor> topActors = new PriorityQueue<>(Summary.TopActor.COSTLIEST_FIRST.reversed());
    private final Map<String, Damage> firstDamage = new HashMap<>();
    private final OpenSession capture;
    private final Decoding decoding;

    private final Diagnoser diagnosis;

    public SummaryCollector(OpenSession capture, Decoding decoding) {
        this(capture, decoding, Overrides.NONE);
    }

    public SummaryCollector(OpenSession capture, Decoding decoding, Overrides limits) {
        diagnosis = new Diagnoser(capture.info(), limits);
        this.capture = capture;
        this.decoding = decoding;
    }

    /** Decodes the whole capture, and tells {@code other} of its events as well. */
    public Summary collect(@Nullable SessionListener other) {
        SessionListener own = andThen(diagnosis.listener());
        return finish(capture.decodeWhile(decoding, other == null ? own : own.andThen(other), () -> true));
    }

    /** The findings and journeys, once it has collected. */
    public Diagnoser diagnosis() {
        return diagnosis;
    }

    @Override
    public void actorEnded(Connection connection, Actor actor) {
        String label = connection.labelOf(actor);
        String name = label == null ? "(unknown)" : label;
        double seconds = connection.secondsOpen(actor);
        Summary.ActorGroup group = new Summary.ActorGroup(
                name,
                label != null && actor.className() == null,
                1,
                actor.bunches(),
                actor.bits(),
                actor.updates(),
                seconds);
        if (actors.size() >= MAX_GROUPS && !actors.containsKey(group.key())) {
            group = new Summary.ActorGroup(
                    "(others)", false, 1, actor.bunches(), actor.bits(), actor.updates(), seconds);
        }
        actors.merge(group.key(), group, Summary.ActorGroup::plus);
        if (topActors.size() < Summary.TOP_ACTORS
                || actor.bits() > topActors.element().bits()) {
            topActors.add(new Summary.TopActor(
                    capture.info().id(), connection.id(), actor.id(), name, actor.bits(), actor.updates(), seconds));
        }
        if (topActors.size() > Summary.TOP_ACTORS) {
            topActors.remove();
        }
    }

    @Override
    public void damage(Connection connection, Damage damage) {
        firstDamage.putIfAbsent(damage.layer().equals("packet") ? "packet" : "bunch", damage);
    }

    @Override
    public void connectionEnded(Connection connection) {
        if (connectionCount++ < Diagnoser.MAX_CONNECTIONS) {
            connections.add(ConnectionSummary.of(capture.info(), connection));
        }
        for (Counter counter : Counter.values()) {
            counts.merge(counter, connection.total(counter), Long::sum);
        }
        if (connection.firstUnfit() != null) {
            firstDamage.putIfAbsent("block", connection.firstUnfit());
        }
    }

    private Summary finish(OpenSession.Outcome outcome) {
        diagnosis.finish(outcome.endTime());
        connections.sort(Comparator.comparingInt(ConnectionSummary::connectionId));
        Map<String, Long> totals = new LinkedHashMap<>(outcome.totals());
        totals.put("connections", connectionCount);
        for (Counter counter : Counter.values()) {
            totals.put(counter.key(), counts.getOrDefault(counter, 0L));
        }
        SessionInfo info = capture.info();
        Summary summary = new Summary(
                Dataset.VERSION,
                List.of(new Summary.Session(
                        info.id(),
                        info.files(),
                        info.start().toString(),
                        Math.max(0, info.seconds(outcome.endTime())),
                        info.recording())),
                totals,
                connections,
                actors.values().stream()
                        .sorted(Summary.ActorGroup.COSTLIEST_FIRST)
                        .toList(),
                topActors.stream().sorted(Summary.TopActor.COSTLIEST_FIRST).toList(),
                FindingCount.of(diagnosis.findings()),
                new ArrayList<>(outcome.warnings()));
        Warnings warnings = new Warnings(summary);
        if (outcome.frames() != null) {
            warnings.aboutCapture(outcome.frames(), outcome.evictedConnections(), decoding.keys());
            warnings.aboutConnections();
        }
        warnings.aboutDamage(firstDamage.get("packet"), firstDamage.get("bunch"), decoding.profile());
        warnings.aboutSchema(firstDamage.get("block"));
        return summary;
    }
}
