package dev.unbunch.diagnose;

import dev.unbunch.api.Internal;
import dev.unbunch.text.Units;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How many findings of one code and severity there are. A summary holds these. */
public record FindingCount(Severity severity, Code code, long count) {
    @Internal
    public FindingCount {}

    @Internal
    public static List<FindingCount> of(List<Finding> findings) {
        return sum(findings.stream().map(finding -> new FindingCount(finding.severity(), finding.code(), 1)));
    }

    @Internal
    public static List<FindingCount> sum(Stream<FindingCount> counts) {
        Map<List<Object>, FindingCount> sums = new LinkedHashMap<>();
        counts.forEach(one -> sums.merge(
                List.of(one.severity, one.code),
                one,
                (a, b) -> new FindingCount(a.severity, a.code, a.count + b.count)));
        return sums.values().stream()
                .sorted(Comparator.comparing(FindingCount::severity))
                .toList();
    }

    /** Such as {@code 1 error (timeout), 2 warnings (packet-loss)}. */
    @Internal
    public static String describe(List<FindingCount> counts) {
        StringJoiner parts = new StringJoiner(", ").setEmptyValue("no warning or error");
        for (Severity severity : List.of(Severity.ERROR, Severity.WARNING)) {
            List<FindingCount> ofSeverity =
                    counts.stream().filter(one -> one.severity == severity).toList();
            if (!ofSeverity.isEmpty()) {
                parts.add(Units.count(
                                ofSeverity.stream()
                                        .mapToLong(FindingCount::count)
                                        .sum(),
                                severity.toString())
                        + ofSeverity.stream()
                                .map(one -> one.code.toString())
                                .collect(Collectors.joining(", ", " (", ")")));
            }
        }
        return parts.toString();
    }
}
