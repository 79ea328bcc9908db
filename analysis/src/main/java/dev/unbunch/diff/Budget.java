package dev.unbunch.diff;

import dev.unbunch.diagnose.Code;
import dev.unbunch.files.TextFile;
import dev.unbunch.json.JsonFileException;
import dev.unbunch.json.JsonValue;
import dev.unbunch.task.DataAccessException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Limits on the second session, each under its key in the file. {@link BudgetCheck} applies them.
 *
 * @param joinSteps seconds, by the step's name in the summary
 * @param findings how many warnings and errors of each code are allowed
 */
public record Budget(
        int format,
        Map<String, Double> total,
        Map<String, Map<String, Double>> classes,
        Map<String, Double> timing,
        Map<String, Double> joinSteps,
        Map<String, Double> findings,
        Map<String, Double> movement) {
    public static final int FORMAT = 2;

    /** Stands for each class, step or code that is not listed. */
    static final String OTHERS = "*";

    static final String BYTES = "bytes_per_second";
    static final String INCREASE = "increase_percent";
    static final String UPDATES = "updates_per_second";
    static final String JOIN = "join_seconds";
    static final String SERVER_PAUSE = "server_pause_seconds";
    static final String CLIENT_PAUSE = "client_pause_seconds";
    static final String TICK = "tick_ms";
    static final String SLOW_TICK = "tick_p99_ms";
    static final String ROUND_TRIP = "round_trip_ms";

    static final String CORRECTIONS = "corrections_per_second";
    static final String CORRECTION_SIZE = "correction_cm";
    private static final List<String> TIMINGS = List.of(JOIN, SERVER_PAUSE, CLIENT_PAUSE, TICK, SLOW_TICK, ROUND_TRIP);

    /** A limit that is broken. {@code value} is null for an increase from nothing. */
    public record Excess(
            String subject,
            String limit,
            double allowed,
            @Nullable Double value) {}

    public static Budget read(Path file) {
        try {
            JsonValue root = JsonValue.parse(TextFile.read(file).getBytes(StandardCharsets.UTF_8));
            root.checkFormat(FORMAT);
            Map<String, JsonValue> members =
                    root.members(List.of("format", "total", "classes", "timing", "join_steps", "findings", "movement"));
            JsonValue format = members.get("format");
            JsonValue listed = members.get("classes");
            JsonValue steps = members.get("join_steps");
            Map<String, Map<String, Double>> classes = new LinkedHashMap<>();
            for (Map.Entry<String, JsonValue> entry :
                    (listed == null ? Map.<String, JsonValue>of() : listed.members()).entrySet()) {
                classes.put(entry.getKey().strip(), readLimits(entry.getValue(), List.of(BYTES, INCREASE, UPDATES)));
            }
            Budget budget = new Budget(
                    format == null ? 1 : format.integer(1, FORMAT),
                    readLimits(members.get("total"), List.of(BYTES, INCREASE)),
                    classes,
                    readLimits(members.get("timing"), TIMINGS),
                    steps == null ? Map.of() : amounts(steps.members()),
                    readLimits(
                            members.get("findings"),
                            Stream.concat(
                                            Stream.of(OTHERS),
                                            Stream.of(Code.values()).map(Code::toString))
                                    .toList()),
                    readLimits(members.get("movement"), List.of(CORRECTIONS, CORRECTION_SIZE)));
            if (Stream.of(budget.total, classes, budget.timing, budget.joinSteps, budget.findings, budget.movement)
                    .allMatch(Map::isEmpty)) {
                throw root.error(
                        "sets no limit; add \"total\", \"classes\", \"timing\", \"join_steps\", \"movement\" or \"findings\"");
            }
            return budget;
        } catch (JsonFileException e) {
            throw new DataAccessException(file, e);
        }
    }

    private static Map<String, Double> readLimits(@Nullable JsonValue limits, List<String> keys)
            throws JsonFileException {
        if (limits == null) {
            return Map.of();
        } else if (limits.members(keys).isEmpty()) {
            throw limits.error("sets no limit; use " + String.join(", ", keys));
        }
        return amounts(limits.members());
    }

    private static Map<String, Double> amounts(Map<String, JsonValue> members) throws JsonFileException {
        Map<String, Double> amounts = new TreeMap<>();
        for (Map.Entry<String, JsonValue> member : members.entrySet()) {
            amounts.put(member.getKey(), member.getValue().amount());
        }
        return amounts;
    }

    boolean limitsTraffic() {
        return !total.isEmpty() || !classes.isEmpty();
    }
}
