package dev.unbunch.layout;

import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.Schema;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The linkers of a session, one for each schema and version, so that a class is linked once. Shards share it. */
public final class Linkers {
    private static final int MAX_LINKERS = 64;

    /** What a layout depends on. A schema is compared by identity, since its hash would walk every property. */
    private record Key(Schema schema, int networkVersion, boolean fastArrayHandles, String release) {
        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that
                    && schema == that.schema
                    && networkVersion == that.networkVersion
                    && fastArrayHandles == that.fastArrayHandles
                    && release.equals(that.release);
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(schema) * 31 + release.hashCode();
        }
    }

    private final Map<Key, Linker> linkers = new HashMap<>();

    /** Its layouts hold for the profile. Its codecs may be those of another profile of the same version. */
    public synchronized Linker of(Schema schema, Profile profile, Release release) {
        if (linkers.size() > MAX_LINKERS) {
            linkers.clear();
        }
        Key key = new Key(schema, profile.networkVersion(), profile.has(Gate.FAST_ARRAY_DELTA_BIT), release.name());
        return linkers.computeIfAbsent(key, unused -> new Linker(schema, profile, release));
    }
}
