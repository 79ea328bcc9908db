package dev.unbunch.stock;

import dev.unbunch.layout.Linkers;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@link Candidates} of a session, so that a server's clients need not each work out the same. Shards share it. */
public final class SharedCandidates {
    private static final int MAX_KEPT = 64;

    /** A schema is compared by identity, since its hash would walk every property. */
    private record Key(Schema schema, Profile profile, List<Release> releases) {
        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that
                    && schema == that.schema
                    && profile.equals(that.profile)
                    && releases.equals(that.releases);
        }

        @Override
        public int hashCode() {
            return (System.identityHashCode(schema) * 31 + profile.hashCode()) * 31 + releases.size();
        }
    }

    private final Linkers linkers;
    private final Map<Key, Candidates> kept = new HashMap<>();

    public SharedCandidates(Linkers linkers) {
        this.linkers = linkers;
    }

    synchronized Candidates of(Schema schema, Profile profile, List<Release> releases) {
        if (kept.size() > MAX_KEPT) {
            kept.clear();
        }
        return kept.computeIfAbsent(
                new Key(schema, profile, releases), unused -> new Candidates(schema, profile, releases, linkers));
    }
}
