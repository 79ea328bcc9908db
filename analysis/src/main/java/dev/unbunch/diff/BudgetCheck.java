package dev.unbunch.diff;

import dev.unbunch.diagnose.Code;
import dev.unbunch.diagnose.Severity;
import dev.unbunch.net.Direction;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds the second session against a budget. Each limit ends as kept, exceeded or not checked. */
final class BudgetCheck {
    final List<Budget.Excess> exceeded = new ArrayList<>();
    final List<String> notChecked = new ArrayList<>();

    /** Where a limit was held against another figure than the summary shows. */
    final List<String> warnings = new ArrayList<>();

    private final Budget budget;

    private final Shortfall inA;

    BudgetCheck(Budget budget, Shortfall inA) {
        this.budget = budget;
        this.inA = inA;
    }

    /** A limit on traffic can be exceeded by a part of the traffic, but not kept by it. */
    void checkCoverage(ComparedSession b, Shortfall inB) {
        if (!budget.limitsTraffic()) {
            return;
        }
        for (Direction direction : Direction.values()) {
            if (!b.has(direction) && b.has(direction.reverse()) && !b.isRecording()) {
                notChecked.add("limits on traffic, but B does not hold what the " + direction.sender() + " sent");
            }
        }
        if (inB.isNotable()) {
            notChecked.add("limits on traffic, but " + inB.describe("B"));
        }
    }

    void checkTraffic(Diff.Totals a, Diff.Totals b, Map<String, RateComparison.ClassRates> classes) {
        if (budget.limitsTraffic()
                && (b.playerSeconds() <= 0 || (!budget.classes().isEmpty() && classes.isEmpty()))) {
            throw new DataAccessException(
                    "the budget cannot be checked, since a session holds no play that can be read");
        }
        classes.entrySet().stream()
                .sorted(Comparator.comparingDouble(entry -> -entry.getValue().bytesB()))
                .forEach(entry -> checkClass(entry.getKey(), entry.getValue()));
        budget.total()
                .forEach((key, allowed) ->
                        check("total", key, allowed, cost(key, a.c2sRate() + a.s2cRate(), b.c2sRate() + b.s2cRate())));
        noteAbsent(budget.classes().keySet(), classes.keySet(), "the class %s, which is in neither session");
    }

    private void checkClass(String name, RateComparison.ClassRates rates) {
        Map<String, Double> limits =
                budget.classes().getOrDefault(name, budget.classes().getOrDefault(Budget.OTHERS, Map.of()));
        limits.forEach((key, allowed) -> {
            if (key.equals(Budget.UPDATES)) {
                checkUpdates(name, allowed, rates);
            } else {
                check(name, key, allowed, cost(key, rates.bytesA(), rates.bytesB()));
            }
        });
    }

    private void checkUpdates(String name, double allowed, RateComparison.ClassRates rates) {
        Double whileOpen = rates.updatesB();
        // The limits of format 1 were chosen for a rate that counts the time dormant too.
        Double updates = budget.format() == 1 ? rates.updatesWhilePresentB() : whileOpen;
        if (updates != null && whileOpen != null && isOver(whileOpen, allowed) && !isOver(updates, allowed)) {
            warnings.add(name + " keeps its limit of " + Budget.UPDATES
                    + " only because a budget of format 1 counts the time dormant too: that gives "
                    + Units.fixed(updates, 2) + ", and summary shows " + Units.fixed(whileOpen, 1)
                    + "; set \"format\": 2 to limit the summary's figure");
        }
        if (updates == null ? budget.classes().containsKey(name) : isOver(updates, allowed)) {
            check(name, Budget.UPDATES, allowed, updates);
        }
    }

    /** A limit that was copied from the summary holds, although the summary may have rounded the rate down. */
    private static boolean isOver(double updates, double allowed) {
        return updates > allowed && (allowed == 0 || Double.parseDouble(Units.fixed(updates, 1)) != allowed);
    }

    private double cost(String key, double seenA, double bytesB) {
        double bytesA = seenA / (1 - inA.share());
        return key.equals(Budget.BYTES) ? bytesB : 100 * (bytesB - bytesA) / bytesA;
    }

    void checkTimings(Timings timings) {
        budget.timing().forEach((key, allowed) -> check("timing", key, allowed, measure(key, timings)));
        timings.steps().forEach((step, waits) -> {
            Double allowed =
                    budget.joinSteps().getOrDefault(step, budget.joinSteps().get(Budget.OTHERS));
            if (allowed != null) {
                check("join_steps", step, allowed, Collections.max(waits));
            }
        });
        noteAbsent(budget.joinSteps().keySet(), timings.steps().keySet(), "the step %s, which no join of B shows");
        if (timings.steps().isEmpty() && budget.joinSteps().containsKey(Budget.OTHERS)) {
            notChecked.add("the steps of the join, which B does not show");
        }
    }

    private static @Nullable Double measure(String key, Timings timings) {
        return switch (key) {
            case Budget.JOIN -> timings.joins().isEmpty() ? null : Collections.max(timings.joins());
            case Budget.SERVER_PAUSE -> timings.pauses().get(Direction.SERVER_TO_CLIENT);
            case Budget.CLIENT_PAUSE -> timings.pauses().get(Direction.CLIENT_TO_SERVER);
            case Budget.TICK -> timings.tick();
            case Budget.SLOW_TICK -> timings.slowTick();
            case Budget.ROUND_TRIP -> timings.roundTrip();
            default -> throw new IllegalArgumentException(key);
        };
    }

    void checkMovement(Corrections corrections, Shortfall inB) {
        if (inB.isNotable() && budget.movement().containsKey(Budget.CORRECTIONS)) {
            notChecked.add("a limit on corrections, but " + inB.describe("B"));
        }
        budget.movement()
                .forEach((key, allowed) -> check(
                        "movement",
                        key,
                        allowed,
                        key.equals(Budget.CORRECTIONS) ? corrections.rate() : corrections.medianError()));
    }

    void checkFindings(ComparedSession side) {
        for (Code code : Code.values()) {
            // A game that always encrypts would otherwise break every limit on other findings.
            Double allowed = budget.findings()
                    .getOrDefault(
                            code.toString(),
                            code.isAboutReading() ? null : budget.findings().get(Budget.OTHERS));
            if (allowed != null && side.isOlderExport() && ComparedSession.NEWER_FINDINGS.contains(code)) {
                notChecked.add("the finding " + code + ", which the older unbunch that exported B did not look for");
            } else if (allowed != null) {
                check("findings", code.toString(), allowed, (double) side.findings.stream()
                        .filter(finding -> finding.code() == code && finding.severity() != Severity.INFO)
                        .count());
            }
        }
        if (side.isPartlyUnread() && !budget.findings().isEmpty()) {
            notChecked.add("findings, but " + (side.isEmpty() ? "nothing" : "not all") + " of B could be read");
        }
        if (side.isRecording() && !budget.findings().isEmpty()) {
            notChecked.add("findings about the join and the link, which a recording does not show");
        }
    }

    private void noteAbsent(Set<String> named, Set<String> present, String description) {
        named.stream()
                .filter(name -> !name.equals(Budget.OTHERS) && !present.contains(name))
                .forEach(name -> notChecked.add(description.formatted(name)));
    }

    private void check(String subject, String key, double allowed, @Nullable Double value) {
        if (value == null) {
            notChecked.add(subject + ": " + key + ", which B does not show");
        } else if (value > allowed + 1e-6) {
            exceeded.add(
                    new Budget.Excess(subject, key, allowed, Double.isFinite(value) ? Difference.round(value) : null));
        }
    }
}
