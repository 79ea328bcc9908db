package dev.unbunch.summary;

import dev.unbunch.actor.NetObject;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Damage;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.Dataset;
import dev.unbunch.source.OpenSession;
import dev.unbunch.source.SessionInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers a {@link Summary} from the events of a session. */
public final class SummaryCollector implements SessionListener {
    private static final int MAX_GROUPS = 10_000;

    /** What the editor adds to a placed actor's name to make it unique. */
    private static final Pattern INSTANCE_SUFFIX = Pattern.compile("(_UAID_\\p{XDigit}+)?(_\\d{1,10}){0,3}$");

    private final List<ConnectionSummary> connections = new ArrayList<>();
    private final Map<String, Summary.ActorGroup> actors = new HashMap<>();
    private final Map<String, String> stems = new HashMap<>();
    private final Map<String, Damage> firstDamage = new HashMap<>();
    private final OpenSession capture;
    private final ProfileChoice choice;

    public SummaryCollector(OpenSession capture, ProfileChoice choice) {
        this.capture = capture;
        this.choice = choice;
    }

    /** Decodes the whole capture, and tells {@code other} of its events as well. */
    public Summary collect(@Nullable SessionListener other) {
        return finish(capture.decodeWhile(choice, other == null ? this : andThen(other), () -> true));
    }

    @Override
    public void actorEnded(Connection connection, Actor actor) {
        NetObject object = actor.className() == null ? connection.objects().get(actor.namingGuid()) : null;
        String name =
                actor.className() != null ? actor.className() : object == null ? "(unknown)" : stem(object.name());
        Summary.ActorGroup group = new Summary.ActorGroup(name, object != null, 1, actor.bunches(), actor.bits());
        if (actors.size() >= MAX_GROUPS && !actors.containsKey(group.key())) {
            group = new Summary.ActorGroup("(others)", false, 1, actor.bunches(), actor.bits());
        }
        actors.merge(group.key(), group, Summary.ActorGroup::plus);
    }

    private String stem(String name) {
        if (stems.size() >= MAX_GROUPS) {
            stems.clear();
        }
        return stems.computeIfAbsent(
                name, whole -> INSTANCE_SUFFIX.matcher(whole).replaceFirst(""));
    }

    @Override
    public void damage(Connection connection, Damage damage) {
        firstDamage.putIfAbsent(damage.layer().equals("packet") ? "packet" : "bunch", damage);
    }

    @Override
    public void connectionEnded(Connection connection) {
        connections.add(ConnectionSummary.of(capture.info(), connection));
    }

    private Summary finish(OpenSession.Outcome outcome) {
        connections.sort(Comparator.comparingInt(ConnectionSummary::connectionId));
        Map<String, Long> totals = new LinkedHashMap<>(outcome.totals());
        totals.put("connections", (long) connections.size());
        for (Counter counter : Counter.values()) {
            long total = 0;
            for (ConnectionSummary connection : connections) {
                total += connection.total(counter);
            }
            totals.put(counter.key(), total);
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
                new ArrayList<>(outcome.warnings()));
        Warnings warnings = new Warnings(summary);
        if (outcome.frames() != null) {
            warnings.aboutCapture(outcome.frames(), outcome.evictedConnections());
            warnings.aboutConnections();
        }
        warnings.aboutDamage(firstDamage.get("packet"), firstDamage.get("bunch"), choice);
        return summary;
    }
}
