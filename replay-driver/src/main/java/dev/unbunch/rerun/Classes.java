package dev.unbunch.rerun;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.NetObject;
import dev.unbunch.bits.WireException;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.BlockReading;
import dev.unbunch.schema.ClassLayout;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockActor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is known of a game's classes. It changes nothing once made, so every client and thread shares it. */
final class Classes {
    private final Profile profile;
    private final Schema schema;
    private final Map<String, ClassLayout> layouts = new HashMap<>();
    private final ClassLayout anyActor;

    Classes(Schema schema, Profile profile) {
        this.profile = profile;
        this.schema = schema;
        schema.classes().forEach((name, type) -> layouts.put(name, new ClassLayout(type, profile)));
        // Only ownership is read with it, in both sessions alike. If the order is wrong, matching falls back on order.
        ClassSchema nearest = profile.has(Gate.SCALED_VECTORS) ? StockActor.UE5 : StockActor.UE4;
        anyActor = new ClassLayout(
                schema.classes().getOrDefault(StockActor.NAME, nearest).unknownSubclass(""), profile);
    }

    Profile profile() {
        return profile;
    }

    /** The leading properties of an actor's block, as far as they can be read. */
    List<BlockReading.Property> properties(String archetype, ContentBlock block) {
        try {
            return Objects.requireNonNullElse(layout(archetype), anyActor)
                    .scan(block)
                    .properties();
        } catch (WireException e) {
            return List.of();
        }
    }

    /** The layout for the path of an archetype or a class. */
    @Nullable
    ClassLayout layout(String path) {
        return layouts.get(new NetObject(0, 0, path.substring(path.lastIndexOf('.') + 1), 0, false).className());
    }

    @Nullable
    ClassLayout layout(NetObject named) {
        return layouts.get(schema.classOf(named));
    }
}
