package dev.unbunch.world;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.Linker;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The classes of a game, which the server and its clients both know. */
public final class Catalog {
    private final String scriptPackage;
    private final Profile profile;
    private final Schema schema;
    private final Linker linker;
    private final Set<String> controllers = new HashSet<>();

    /** A stably named subobject, whose class is never sent, must be named as its class is. */
    public Catalog(String scriptPackage, List<ActorClass> actors, List<ClassSchema> subobjects, Profile profile) {
        this(scriptPackage, actors, subobjects, profile, profile.release());
    }

    /** For a release that shares its network version with an earlier one. */
    public Catalog(
            String scriptPackage,
            List<ActorClass> actors,
            List<ClassSchema> subobjects,
            Profile profile,
            Release release) {
        this.scriptPackage = scriptPackage;
        this.profile = profile;
        schema = Schema.of(Stream.concat(actors.stream().map(ActorClass::schema), subobjects.stream())
                .toList());
        linker = new Linker(schema, profile, release);
        actors.stream()
                .filter(type -> type.relevancy() == ActorClass.Relevancy.CONTROLLER)
                .forEach(type -> controllers.add(type.schema().name()));
    }

    String scriptPackage() {
        return scriptPackage;
    }

    Profile profile() {
        return profile;
    }

    Schema schema() {
        return schema;
    }

    /** Null for a class that this game lacks. */
    @Nullable
    BlockCodec codec(@Nullable String className) {
        return linker.codec(className);
    }

    /** How many bytes the class adds to its spawn record. */
    int classBytes(String className) {
        int controllerBytes = profile.has(Gate.CLIENT_HANDSHAKE_ID)
                ? ActorBunch.CONTROLLER_BYTES_WITH_ID
                : ActorBunch.CONTROLLER_BYTES;
        return controllers.contains(className) ? controllerBytes : 0;
    }
}
