package dev.unbunch.rerun;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.WireException;
import dev.unbunch.codec.Codec;
import dev.unbunch.codec.Encoding;
import dev.unbunch.codec.TagForm;
import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.ClassLayout;
import dev.unbunch.layout.Field;
import dev.unbunch.layout.Linker;
import dev.unbunch.layout.ObjectClass;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.session.Connection;
import dev.unbunch.session.ReplicatedObject;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is known of a game's classes on one connection. Every client and thread shares it. */
final class Classes {
    private final Schema schema;
    private final Encoding encoding;
    private final Linker linker;
    private final BlockCodec anyActor;

    /** {@code profile} is the one on the network. */
    Classes(Schema schema, Profile profile, Connection connection) {
        this.schema = schema;
        Release release = connection.tracker().releases().stream()
                .filter(candidate -> candidate.networkVersion() == profile.networkVersion())
                .findFirst()
                .orElse(profile.release());
        encoding = Encoding.of(profile, release)
                .with(connection.objects())
                .with(
                        connection.classNotes().tagBits() == 0
                                ? TagForm.NAMES
                                : new TagForm.Indexes(connection.classNotes().tagBits()));
        linker = new Linker(schema, profile, release);
        // Only ownership is read with it, in both sessions alike. If the order is wrong, matching falls back on order.
        anyActor = linker.codec(requireNonNull(linker.link(StockClasses.ACTOR)).unknownSubclass());
    }

    Profile profile() {
        return encoding.profile();
    }

    Encoding encoding() {
        return encoding;
    }

    Schema schema() {
        return schema;
    }

    /** The leading properties of an actor's block, as far as they can be read. */
    List<BlockReading.Property> properties(ObjectClass actor, ContentBlock block) {
        try {
            return List.of(Objects.requireNonNullElse(linker.codec(actor.declaration()), anyActor)
                    .scan(block)
                    .properties());
        } catch (WireException e) {
            return List.of();
        }
    }

    /** The codec of a call's parameters, by the object's class if the schema has it, or else by its stock ancestor. */
    @Nullable
    Codec parameters(ReplicatedObject object, String rpc) {
        String className = object.declaration() != null ? object.declaration() : object.ancestor();
        ClassLayout layout = className == null ? null : linker.link(className);
        Field field = layout == null ? null : layout.fields().get(layout.fieldIndex(rpc));
        return field == null ? null : field.codec();
    }
}
