package dev.unbunch.session;

import dev.unbunch.cipher.Keys;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.schema.Schema;
import java.util.function.Function;

/**
 * What the user knows about a session beyond its bytes.
 *
 * @param schemas gives the classes of a connection's game. It is asked for each bunch.
 */
public record Decoding(ProfileChoice profile, Function<Connection, Schema> schemas, Keys keys) {
    /** With no keys. */
    public Decoding(ProfileChoice profile, Function<Connection, Schema> schemas) {
        this(profile, schemas, Keys.NONE);
    }
    /** With no schema. */
    public static Decoding of(ProfileChoice profile) {
        return new Decoding(profile, connection -> Schema.EMPTY);
    }
}
