package dev.unbunch.replication;

import dev.unbunch.schema.Schema;
import dev.unbunch.session.Connection;
import java.util.function.Function;

/** Where the classes of a session's connections come from. */
public record ClassSources(Function<Connection, Schema> schemas) {}
