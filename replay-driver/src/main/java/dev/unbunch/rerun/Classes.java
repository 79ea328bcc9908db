package dev.unbunch.rerun;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.WireException;
import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.Linker;
import dev.unbunch.layout.ObjectClass;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is known of a game's classes. Every client and thread shares it. */
final class Classes {
    private final Profile profile;
    private final Schema schema;
    private final Linker linker;
    private final BlockCodec anyActor;

    Classes(Schema schema, Profile profile) {
        this.profile = profile;
        this.schema = schema;
        linker = new Linker(schema, profile);
        // Only ownership is read with it, in both sessions alike. If the order is wrong, matching falls back on order.
        anyActor = linker.codec(requireNonNull(linker.link(StockClasses.ACTOR)).unknownSubclass());
    }

    Profile profile() {
        return profile;
    }

    Schema schema() {
        return schema;
    }

    /** The leading properties of an actor's block, as far as they can be read. */
    List<BlockReading.Property> properties(ObjectClass actor, ContentBlock block) {
        try {
            return Objects.requireNonNullElse(codec(actor), anyActor)
                    .scan(block)
                    .properties();
        } catch (WireException e) {
            return List.of();
        }
    }

    @Nullable
    BlockCodec codec(ObjectClass type) {
        return linker.codec(type.className());
    }
}
