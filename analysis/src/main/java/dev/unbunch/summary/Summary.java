package dev.unbunch.summary;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.unbunch.api.Internal;
import dev.unbunch.diagnose.FindingCount;
import dev.unbunch.session.Counter;
import dev.unbunch.source.Dataset;
import dev.unbunch.source.Recording;
import dev.unbunch.source.TimeWindow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one or more sessions held. Its components are the keys of {@code summary --json}, and an export stores it.
 *
 * @param formatVersion the version of an export's layout
 * @param actors by class, the most costly first
 * @param topActors the most costly single actors
 * @param obstacles what kept traffic from being read, in the whole session
 * @param window null unless only a part was counted. The warnings are still those of the whole.
 */
public record Summary(
        int formatVersion,
        List<Session> sessions,
        Map<String, Long> totals,
        List<ConnectionSummary> connections,
        List<ActorGroup> actors,
        List<TopActor> topActors,
        List<FindingCount> findings,
        @Internal List<ObstacleSummary> obstacles,
        List<String> warnings,

        @Internal @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        TimeWindow window) {
    static final int TOP_ACTORS = 20;

    @Internal
    public Summary {
        // An older export's summary has none of these.
        obstacles = Objects.requireNonNullElse(obstacles, List.of());
        findings = Objects.requireNonNullElse(findings, List.of());
        topActors = Objects.requireNonNullElse(topActors, List.of());
    }

    /** One life of an actor on one connection. */
    public record TopActor(
            String session, int connectionId, int actorId, String name, long bits, long updates, double seconds) {
        @Internal
        public TopActor {}

        static final Comparator<TopActor> COSTLIEST_FIRST = Comparator.comparingLong(TopActor::bits)
                .reversed()
                .thenComparingInt(TopActor::connectionId)
                .thenComparingInt(TopActor::actorId);
    }

    /** A session, with its start as an ISO 8601 time and its duration in seconds. */
    public record Session(
            String session,
            List<String> files,
            String start,
            double duration,
            @Nullable Recording recording) {
        @Internal
        public Session {}
    }

    /**
     * The actors of one class.
     *
     * @param placed they were placed in the level, so {@code name} is the stem of their own names and not a class
     * @param seconds how long their channels were open, added up
     */
    public record ActorGroup(
            String name, boolean placed, long count, long bunches, long bits, long updates, double seconds) {
        @Internal
        public ActorGroup {}

        static final Comparator<ActorGroup> COSTLIEST_FIRST = Comparator.comparingLong(ActorGroup::bits)
                .reversed()
                .thenComparing(ActorGroup::name)
                .thenComparing(ActorGroup::placed);

        @Internal
        public String key() {
            return placed ? name + " (placed)" : name;
        }

        ActorGroup plus(ActorGroup other) {
            return new ActorGroup(
                    name,
                    placed,
                    count + other.count,
                    bunches + other.bunches,
                    bits + other.bits,
                    updates + other.updates,
                    seconds + other.seconds);
        }
    }

    /** One of the {@link #totals}, or 0 if this kind of session has no such count. */
    public long total(String key) {
        return totals.getOrDefault(key, 0L);
    }

    public long total(Counter counter) {
        return total(counter.key());
    }

    /** The share of the payload bits that were decoded to names and values, from 0 to 1; null if there are none, or an older export does not say. */
    public @Nullable Double readShare() {
        long payload = total(Counter.PAYLOAD_BITS);
        return payload == 0 ? null : (double) total(Counter.READ_BITS) / payload;
    }

    /** Several sessions as one summary. Each warning then names its session. */
    @Internal
    public static Summary combine(List<Summary> summaries) {
        if (summaries.size() == 1) {
            return summaries.get(0);
        }
        Map<String, ActorGroup> actors = new HashMap<>();
        Summary all = new Summary(
                Dataset.VERSION,
                new ArrayList<>(),
                new LinkedHashMap<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                summaries.stream()
                        .flatMap(summary -> summary.topActors.stream())
                        .sorted(TopActor.COSTLIEST_FIRST)
                        .limit(TOP_ACTORS)
                        .toList(),
                FindingCount.sum(summaries.stream().flatMap(summary -> summary.findings.stream())),
                ObstacleSummary.sum(summaries.stream().flatMap(summary -> summary.obstacles.stream())),
                new ArrayList<>(),
                summaries.isEmpty() ? null : summaries.get(0).window);
        for (Summary summary : summaries) {
            all.sessions.addAll(summary.sessions);
            summary.totals.forEach((key, value) -> all.totals.merge(key, value, Long::sum));
            all.connections.addAll(summary.connections);
            summary.actors.forEach(group -> actors.merge(group.key(), group, ActorGroup::plus));
            all.warnings.addAll(summary.namedWarnings());
        }
        all.actors.addAll(actors.values());
        all.actors.sort(ActorGroup.COSTLIEST_FIRST);
        return all;
    }

    /** The warnings of one session, each starting with its file. */
    @Internal
    public List<String> namedWarnings() {
        String file = sessions.get(0).files().get(0);
        return warnings.stream()
                .map(warning -> warning.startsWith(file) ? warning : file + ": " + warning)
                .toList();
    }
}
