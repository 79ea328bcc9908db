package dev.unbunch.stock;

import dev.unbunch.net.Direction;
import org.jspecify.annotations.Nullable;

/** How closely blocks are looked at, with the checks of each direction made once. */
final class Scrutiny {
    /** For a class that has passed its trial. An odd value is then shown as it is. */
    static final Scrutiny NONE = new Scrutiny(null);

    final @Nullable Plausibility values;
    private final StockChecks fromClient;
    private final StockChecks fromServer;

    Scrutiny(@Nullable Plausibility values) {
        this.values = values;
        fromClient = new StockChecks(Direction.CLIENT_TO_SERVER, values);
        fromServer = new StockChecks(Direction.SERVER_TO_CLIENT, values);
    }

    StockChecks ofStock(Direction direction) {
        return direction.fromServer() ? fromServer : fromClient;
    }
}
