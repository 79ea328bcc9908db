package dev.unbunch.handler;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Direction;
import org.jspecify.annotations.Nullable;

/**
 * One component of a connection's handler chain. It turns a datagram as it was sent into the same datagram with this
 * component, and those inside it, idle; and back. So the packet codec meets only idle components.
 */
sealed interface PacketHandler permits WrapperHandler, CipherHandler {
    /** Null if the datagram was not sealed by this handler. */
    @Nullable
    Bits open(Bits datagram, Direction direction);

    Bits seal(Bits datagram, Direction direction);
}
