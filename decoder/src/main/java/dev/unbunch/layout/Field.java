package dev.unbunch.layout;

import dev.unbunch.codec.Codec;
import dev.unbunch.codec.Slot;
import dev.unbunch.schema.Rpc;
import org.jspecify.annotations.Nullable;

/** What travels under a field index: an RPC, or a custom-delta property such as a fast array. */
public sealed interface Field {
    String name();

    /** Null if the payload cannot be read. */
    @Nullable
    Codec codec();

    /** Whether a game can change its payload without editing the engine. */
    boolean mayVary();

    /** An RPC, whose parameters have been resolved for the release. */
    record Call(Rpc rpc, @Nullable Codec codec, boolean mayVary) implements Field {
        @Override
        public String name() {
            return rpc.name();
        }
    }

    record Delta(Slot slot, boolean mayVary) implements Field {
        @Override
        public String name() {
            return slot.name();
        }

        @Override
        public @Nullable Codec codec() {
            return slot.codec();
        }
    }
}
