package dev.unbunch.diagnose;

import dev.unbunch.actor.NetObject;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.merge.Totals;
import dev.unbunch.session.Connection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the assets that are exported with different checksums in one session. */
final class PackageChecksums {
    private static final int MAX_VERSIONS = 1 << 18;
    private static final int MAX_HASHES = 1 << 16;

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

    /** By a hash of the version, the lowest connection so far that has exported it. All threads use it. */
    private final Map<Long, Integer> lowestConnections = new ConcurrentHashMap<>();

    /**
     * Null if the object has no asset's checksum, or an earlier connection is known to have the same. Nearly every export
     * of a crowd is so, and is spared its path. Whichever thread comes first, the earliest export gets through.
     */
    @Nullable
    Export describe(Connection connection, Arrival arrival, NetObject object) {
        if (object.checksum() <= 0) {
            return null;
        }
        long hash = object.checksum();
        NetObject level = object;
        for (int depth = 0; level != null && depth <= ObjectRef.MAX_DEPTH; depth++) {
            hash = (hash ^ (hash >>> 32) ^ level.name().hashCode()) * 0x9E3779B97F4A7C15L;
            level = connection.objects().get(level.outerGuid());
        }
        Integer lowest = lowestConnections.get(hash);
        if (lowest != null && lowest < connection.id()) {
            return null;
        } else if (lowest != null || lowestConnections.size() < MAX_HASHES) {
            lowestConnections.merge(hash, connection.id(), Math::min);
        }
        String path = connection.objects().path(object.guid());
        // Under a spawned outer, a path does not name an asset.
        return path != null && path.startsWith("/")
                ? new Export(
                        path,
                        object.checksum(),
                        connection.id(),
                        connection.login().player(),
                        arrival)
                : null;
    }

    /** Only the session's merger may call it. */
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
