package dev.unbunch.diagnose;

import dev.unbunch.bunch.Arrival;
import dev.unbunch.merge.Totals;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the assets that are exported with different checksums in one session. */
final class PackageChecksums {
    private static final int MAX_VERSIONS = 1 << 18;

    /** An asset's export on one connection. */
    record Export(
            String path,
            long checksum,
            int connectionId,
            @Nullable String player,
            Arrival arrival) {}

    private record Version(String path, long checksum) implements Comparable<Version> {
        @Override
        public int compareTo(Version other) {
            // Paths share long beginnings, so the checksum tells them apart sooner.
            return checksum != other.checksum ? Long.compare(checksum, other.checksum) : path.compareTo(other.path);
        }
    }

    private static final Comparator<Export> EARLIEST_FIRST =
            Comparator.comparingInt(Export::connectionId).thenComparingLong(export -> export.arrival.number());

    private final Totals<Version, Export> firstExports =
            new Totals<>(MAX_VERSIONS, BinaryOperator.minBy(EARLIEST_FIRST));

    void add(Export export) {
        firstExports.add(new Version(export.path, export.checksum), export);
    }

    /** An asset's checksum on its first connection is taken as right. Each other one is reported once. */
    void reportMismatches(Function<Export, Reporter> reporters) {
        Map<String, Long> expected = new HashMap<>();
        for (Export export :
                firstExports.byKey().values().stream().sorted(EARLIEST_FIRST).toList()) {
            Long other = expected.putIfAbsent(export.path, export.checksum);
            if (other != null) {
                reporters
                        .apply(export)
                        .report(
                                Code.PACKAGE_MISMATCH,
                                Severity.WARNING,
                                new Evidence().add(export.arrival),
                                export.path,
                                null,
                                export.path + " has the checksum " + export.checksum + " here, and " + other
                                        + " on an earlier connection");
            }
        }
    }
}
