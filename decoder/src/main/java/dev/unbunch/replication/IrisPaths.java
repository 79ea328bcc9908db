package dev.unbunch.replication;

import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.iris.Exports;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.iris.Reference;
import dev.unbunch.iris.Token;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.SessionListener;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One connection's tokens, and the object paths that are made of them. */
final class IrisPaths {
    private static final int MAX_WEIGHT = 16 << 20;
    private static final int TOKEN_BYTES = 120;

    private record Key(long index, boolean byServer) {}

    private final Connection connection;
    private final SessionListener listener;

    /** Only strings are kept, since names and tags stand in state, which is not read. */
    private final Map<Key, String> strings = new HashMap<>();

    private long weight;

    IrisPaths(Connection connection, SessionListener listener) {
        this.connection = connection;
        this.listener = listener;
    }

    long weight() {
        return weight;
    }

    /** Remembers a token that is defined here. Returns its text, or null if the capture lacks its definition. */
    @Nullable
    String text(Token token, Arrival arrival, IrisLayout layout) {
        Key key = new Key(
                token.index(),
                layout.hasSharedTokens()
                        ? token.byServer()
                        : arrival.direction().fromServer());
        String text = token.text();
        if (text != null
                && token.type() == Token.STRING
                && weight < MAX_WEIGHT
                && strings.putIfAbsent(key, text) == null) {
            weight += TOKEN_BYTES + text.length();
        }
        return text != null ? text : strings.get(key);
    }

    void register(Exports exports, Arrival arrival, IrisLayout layout) {
        exports.tokens().forEach(token -> text(token, arrival, layout));
        exports.objects().forEach(object -> register(object, arrival, layout));
    }

    /** The outermost goes first. An object whose own name is known is kept even if its outer's is not. */
    void register(Reference object, Arrival arrival, IrisLayout layout) {
        Token name = object.name();
        Reference outer = object.outer();
        if (name == null || outer == null) {
            return;
        }
        String text = text(name, arrival, layout);
        register(outer, arrival, layout);
        // Only the server gives out handles.
        if (text != null && object.handle() != 0 && arrival.direction().fromServer()) {
            int flags = ObjectRef.HAS_PATH | (object.noLoad() ? ObjectRef.NO_LOAD : 0);
            connection
                    .objects()
                    .register(new ObjectRef(object.handle(), flags, ObjectRef.of(outer.handle()), text, 0), added -> {
                        connection.counts(arrival).increment(Counter.EXPORTED_PATHS);
                        listener.objectExported(connection, arrival, added);
                    });
        }
    }
}
