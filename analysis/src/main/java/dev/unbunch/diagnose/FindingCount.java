package dev.unbunch.diagnose;

import dev.unbunch.text.Units;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How many findings of one code and severity there are. A summary holds these. */
public record FindingCount(String severity, String code, long count) {

    public static List<FindingCount> of(List<Finding> findings) {
        return sum(findings.stream().map(finding -> new FindingCount(finding.severity(), finding.code(), 1)));
    }

    public static List<FindingCount> sum(Stream<FindingCount> counts) {
        Map<String, FindingCount> sums = new LinkedHashMap<>();
        counts.forEach(one -> sums.merge(
                one.severity + one.code, one, (a, b) -> new FindingCount(a.severity, a.code, a.count + b.count)));
        return sums.values().stream()
                .sorted(Comparator.comparingInt(one -> Finding.SEVERITIES.indexOf(one.severity)))
                .toList();
    }

    /** Such as {@code 1 error (timeout), 2 warnings (packet-loss)}. */
    public static String describe(List<FindingCount> counts) {
        StringJoiner parts = new StringJoiner(", ").setEmptyValue("no warning or error");
        for (String severity : List.of(Finding.ERROR, Finding.WARNING)) {
            List<FindingCount> ofSeverity =
                    counts.stream().filter(one -> one.severity.equals(severity)).toList();
            if (!ofSeverity.isEmpty()) {
                parts.add(Units.count(
                                ofSeverity.stream()
                                        .mapToLong(FindingCount::count)
                                        .sum(),
                                severity)
                        + ofSeverity.stream().map(FindingCount::code).collect(Collectors.joining(", ", " (", ")")));
            }
        }
        return parts.toString();
    }
}
