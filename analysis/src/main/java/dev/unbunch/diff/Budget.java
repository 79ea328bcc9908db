package dev.unbunch.diff;

import dev.unbunch.files.TextFile;
import dev.unbunch.json.JsonFileException;
import dev.unbunch.json.JsonValue;
import dev.unbunch.task.DataAccessException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Limits on the second session, in total and by class. The class {@code *} stands for each that is not listed. */
public record Budget(@Nullable Limit total, Map<String, Limit> classes) {
    public static final int FORMAT = 1;

    private static final String BYTES = "bytes_per_second";
    private static final String INCREASE = "increase_percent";
    private static final String UPDATES = "updates_per_second";

    /** The limits that are set, by their key. */
    record Limit(Map<String, Double> bounds) {}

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
            Map<String, JsonValue> members = root.members(List.of("format", "total", "classes"));
            JsonValue total = members.get("total");
            JsonValue listed = members.get("classes");
            Map<String, Limit> classes = new LinkedHashMap<>();
            for (Map.Entry<String, JsonValue> entry :
                    (listed == null ? Map.<String, JsonValue>of() : listed.members()).entrySet()) {
                classes.put(entry.getKey().strip(), readLimit(entry.getValue(), List.of(BYTES, INCREASE, UPDATES)));
            }
            if (total == null && classes.isEmpty()) {
                throw root.error("sets no limit; add \"total\" or \"classes\"");
            }
            return new Budget(total == null ? null : readLimit(total, List.of(BYTES, INCREASE)), classes);
        } catch (JsonFileException e) {
            throw new DataAccessException(file, e);
        }
    }

    private static Limit readLimit(JsonValue limit, List<String> keys) throws JsonFileException {
        Map<String, Double> bounds = new TreeMap<>();
        for (Map.Entry<String, JsonValue> bound : limit.members(keys).entrySet()) {
            bounds.put(bound.getKey(), bound.getValue().amount());
        }
        if (bounds.isEmpty()) {
            throw limit.error("sets no limit; use " + String.join(", ", keys));
        }
        return new Limit(bounds);
    }

    List<Excess> check(
            Diff.Totals a, Diff.Totals b, Map<String, RateComparison.ClassRates> rates, List<String> warnings) {
        if (b.playerSeconds() <= 0 || (!classes.isEmpty() && rates.isEmpty())) {
            throw new DataAccessException(
                    "the budget cannot be checked, since a session holds no play that can be read");
        }
        List<Excess> exceeded = new ArrayList<>();
        rates.entrySet().stream()
                .sorted(Comparator.comparingDouble(entry -> -entry.getValue().bytesB()))
                .forEach(entry -> {
                    Limit limit = classes.getOrDefault(entry.getKey(), classes.get("*"));
                    if (limit != null) {
                        check(entry.getKey(), limit, entry.getValue(), exceeded);
                    }
                });
        if (total != null) {
            check(
                    "total",
                    total,
                    new RateComparison.ClassRates(a.c2sRate() + a.s2cRate(), b.c2sRate() + b.s2cRate(), 0, 0),
                    exceeded);
        }
        classes.keySet().stream()
                .filter(name -> !name.equals("*") && !rates.containsKey(name))
                .forEach(name -> warnings.add("the budget names the class " + name + ", which is in neither session"));
        return exceeded;
    }

    private static void check(String subject, Limit limit, RateComparison.ClassRates rates, List<Excess> exceeded) {
        limit.bounds.forEach((key, allowed) -> {
            double value = key.equals(BYTES)
                    ? rates.bytesB()
                    : key.equals(UPDATES) ? rates.updatesB() : 100 * (rates.bytesB() - rates.bytesA()) / rates.bytesA();
            if (value > allowed + 1e-6) {
                exceeded.add(
                        new Excess(subject, key, allowed, Double.isFinite(value) ? Difference.round(value) : null));
            }
        });
    }
}
