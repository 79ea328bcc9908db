package dev.unbunch.session;

import dev.unbunch.cipher.Keys;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.schema.Schema;
import java.util.function.Function;

/**
 * What the user knows about a session beyond its bytes, and what decoding it may cost.
 *
 * @param schemas gives the classes of a connection's game. It is asked for each bunch.
 * @param memoryBudget roughly the bytes that all open connections together may keep. Beyond it, those that keep most
 *     are ended early.
 */
public record Decoding(ProfileChoice profile, Function<Connection, Schema> schemas, Keys keys, long memoryBudget) {
    private static final long DEFAULT_BUDGET = 512 << 20;

    public Decoding {
        if (memoryBudget <= 0) {
            throw new IllegalArgumentException("the memory budget is " + memoryBudget + " bytes");
        }
    }

    /** With a memory budget of 512 MiB. */
    public Decoding(ProfileChoice profile, Function<Connection, Schema> schemas, Keys keys) {
        this(profile, schemas, keys, DEFAULT_BUDGET);
    }

    /** With no keys. */
    public Decoding(ProfileChoice profile, Function<Connection, Schema> schemas) {
        this(profile, schemas, Keys.NONE);
    }

    /** With no schema. */
    public static Decoding of(ProfileChoice profile) {
        return new Decoding(profile, connection -> Schema.EMPTY);
    }

    public Decoding withMemoryBudget(long bytes) {
        return new Decoding(profile, schemas, keys, bytes);
    }
}
