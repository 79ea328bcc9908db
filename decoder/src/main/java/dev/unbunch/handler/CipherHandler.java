package dev.unbunch.handler;

import dev.unbunch.bits.Bits;
import dev.unbunch.cipher.PacketCipher;
import dev.unbunch.net.Direction;
import org.jspecify.annotations.Nullable;

/** The encryption component. */
record CipherHandler(PacketCipher cipher) implements PacketHandler {
    @Override
    public @Nullable Bits open(Bits datagram, Direction direction) {
        return cipher.open(datagram);
    }

    @Override
    public Bits seal(Bits datagram, Direction direction) {
        return cipher.seal(datagram);
    }
}
