package dev.unbunch.summary;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.unbunch.diagnose.ObstacleText;
import dev.unbunch.obstacle.Compression;
import dev.unbunch.obstacle.Obstacle;
import dev.unbunch.obstacle.Sighting;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that kept traffic from being read. Its components are keys of {@code summary --json}, as are its texts.
 *
 * @param certain false if other traffic looks the same, or the kind is unknown
 * @param connections the Unreal connections that it hides
 * @param flows its flows that were not taken for Unreal; these are listed only if there is no connection
 */
public record ObstacleSummary(
        Obstacle kind,
        boolean certain,
        long connections,
        long flows,
        @Nullable Compression compression) {
    static List<ObstacleSummary> of(List<ConnectionSummary> connections, List<Sighting> sightings) {
        return sum(Stream.concat(
                connections.stream().flatMap(ObstacleSummary::of),
                sightings.stream()
                        .map(one -> new ObstacleSummary(one.obstacle(), one.certain(), 0, one.flows(), null))));
    }

    private static Stream<ObstacleSummary> of(ConnectionSummary connection) {
        return Stream.ofNullable(connection.obstacle())
                .map(kind -> new ObstacleSummary(kind, kind != Obstacle.UNKNOWN, 1, 0, connection.compression()));
    }

    /** One for each kind, the certain ones first. */
    static List<ObstacleSummary> sum(Stream<ObstacleSummary> obstacles) {
        Map<Obstacle, ObstacleSummary> byKind = new EnumMap<>(Obstacle.class);
        obstacles.forEach(one -> byKind.merge(one.kind, one, ObstacleSummary::plus));
        return byKind.values().stream()
                .sorted(Comparator.comparing(one -> !one.certain))
                .toList();
    }

    private ObstacleSummary plus(ObstacleSummary other) {
        return new ObstacleSummary(
                kind,
                certain || other.certain,
                connections + other.connections,
                flows + other.flows,
                compression == null || other.compression == null ? null : compression.plus(other.compression));
    }

    @JsonProperty
    public @Nullable Double saving() {
        return compression == null ? null : compression.saving();
    }

    @JsonProperty
    public String name() {
        return ObstacleText.name(kind, certain, compression);
    }

    @JsonProperty
    public String remedy() {
        return ObstacleText.remedy(kind);
    }
}
