package dev.unbunch.layout;

import dev.unbunch.value.FastArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The whole inside of a content block.
 *
 * @param properties by handle; null if the block has no property list
 */
public record BlockContent(@Nullable Struct properties, List<Sent> fields) {
    public static final BlockContent EMPTY = new BlockContent(null, List.of());

    /** An RPC's call with its arguments, or a fast array's change. */
    public record Sent(String name, Value value) {}

    public static BlockContent call(String rpc, Value... arguments) {
        return new BlockContent(null, List.of(new Sent(rpc, Struct.of(arguments))));
    }

    /** The state that results from this one and an update. Calls leave no state. */
    public BlockContent then(BlockContent update) {
        Struct held = properties == null ? Struct.EMPTY : properties;
        Map<String, Sent> arrays = new LinkedHashMap<>();
        for (Sent field : Stream.concat(fields.stream(), update.fields.stream()).toList()) {
            if (field.value instanceof FastArrayUpdate) {
                arrays.merge(
                        field.name, field, (before, after) -> new Sent(after.name, before.value.then(after.value)));
            }
        }
        return new BlockContent(
                update.properties == null ? held : held.overlaid(update.properties), List.copyOf(arrays.values()));
    }
}
