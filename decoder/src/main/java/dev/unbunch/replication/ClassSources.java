package dev.unbunch.replication;

import dev.unbunch.layout.ClassLayout;
import dev.unbunch.layout.Linker;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Connection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The classes of a session's connections, linked once for all that share a schema and a version. Shards share it. */
public final class ClassSources {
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

    private final Function<Connection, Schema> schemas;
    private final Map<Key, Linker> linkers = new HashMap<>();

    public ClassSources(Function<Connection, Schema> schemas) {
        this.schemas = schemas;
    }

    Schema schemaOf(Connection connection) {
        return schemas.apply(connection);
    }

    /** Null if neither the schema nor the engine has the class. */
    @Nullable
    ClassLayout layout(String className, Schema schema, Profile profile, Release release) {
        return linker(schema, profile, release).link(className);
    }

    private synchronized Linker linker(Schema schema, Profile profile, Release release) {
        if (linkers.size() > MAX_LINKERS) {
            linkers.clear();
        }
        Key key = new Key(schema, profile.networkVersion(), profile.has(Gate.FAST_ARRAY_DELTA_BIT), release.name());
        return linkers.computeIfAbsent(key, unused -> new Linker(schema, profile, release));
    }
}
