package dev.unbunch.diff;

import dev.unbunch.diagnose.Code;
import dev.unbunch.diagnose.Finding;
import dev.unbunch.diagnose.Severity;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Compares which kinds of finding the sessions have, and how severe. How often a fault is found depends on a session's
 * length and players, so counts are left to budgets.
 */
record FindingComparison(ComparedSession a, ComparedSession b, List<Difference> differences, List<String> notCompared) {
    /** Decoding undoes these faults of a capture, so they change nothing that is compared. */
    private static final Set<String> UNDONE = Set.of("clock-step", "second-tap");

    void compare() {
        if (a.isRecording() != b.isRecording()) {
            notCompared.add("findings, since a recording shows fewer kinds than a capture");
        } else if (a.isOlderExport() != b.isOlderExport()) {
            notCompared.add("findings, since an older unbunch exported " + (a.isOlderExport() ? "A" : "B")
                    + " and judged it by other rules; export its capture again");
        } else {
            if (a.isOlderExport()) {
                notCompared.add("findings that the older unbunch which exported both did not look for: "
                        + ComparedSession.NEWER_FINDINGS.stream()
                                .map(Code::toString)
                                .collect(Collectors.joining(", ")));
            }
            for (Code code : Code.values()) {
                if (!UNDONE.contains(code.toString())) {
                    compare(code);
                }
            }
        }
    }

    private void compare(Code code) {
        Finding inA = worst(a, code);
        Finding inB = worst(b, code);
        if (inA == null && inB != null && a.isOneSided() && !b.isOneSided()) {
            noteMayLack("A", code);
        } else if (inB == null && inA != null && b.isOneSided() && !a.isOneSided()) {
            noteMayLack("B", code);
        } else if (inA == null ? inB != null : inB == null || inA.severity() != inB.severity()) {
            differences.add(Difference.ofText(Difference.Kind.FINDING, code.toString(), describe(inA), describe(inB)));
        }
    }

    private void noteMayLack(String side, Code code) {
        notCompared.add("the finding " + code + ", which " + side + " may lack because it holds one direction only");
    }

    /** Even a smooth handoff is no part of a plain match, while other information, such as a clean close, is. */
    private static @Nullable Finding worst(ComparedSession side, Code code) {
        return side.findings.stream()
                .filter(finding ->
                        finding.code() == code && (finding.severity() != Severity.INFO || code == Code.HANDOFF))
                .findFirst()
                .orElse(null);
    }

    private static @Nullable String describe(@Nullable Finding finding) {
        return finding == null ? null : finding.severity() + ": " + finding.message();
    }
}
