package dev.unbunch.handler;

import dev.unbunch.bits.Bits;
import dev.unbunch.cipher.Framing;
import dev.unbunch.cipher.Key;
import dev.unbunch.cipher.PacketCipher;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.profile.Profile;
import org.jspecify.annotations.Nullable;

/**
 * The handlers of an encrypted connection, outermost first: the game's wrapper, then the cipher. The observer and the
 * driver both open datagrams with it. One instance serves one thread.
 */
public final class HandlerChain {
    private final Profile profile;
    private final PacketCipher cipher;
    private final PacketHandler outermost;

    private HandlerChain(Profile profile, PacketCipher cipher) {
        this.profile = profile;
        this.cipher = cipher;
        outermost = new WrapperHandler(profile, new CipherHandler(cipher));
    }

    public static HandlerChain of(Profile profile, Framing framing, Key key) {
        return new HandlerChain(profile, new PacketCipher(framing, key, PacketCodec.leadBits(profile)));
    }

    /** Whether a datagram has the flags and the length of ciphertext in that framing. It needs no key. */
    public static boolean fits(Profile profile, Framing framing, Bits datagram, Direction direction) {
        return PacketCipher.fits(
                framing, PacketCodec.leadBits(profile), WrapperHandler.inside(datagram, profile.wrapper(direction)));
    }

    public Profile profile() {
        return profile;
    }

    public PacketCipher cipher() {
        return cipher;
    }

    /** The datagram with every handler idle, as {@link PacketCodec} reads it. Null if it is not ciphertext of this key. */
    public @Nullable Bits open(Bits datagram, Direction direction) {
        return outermost.open(datagram, direction);
    }

    /** Makes what is sent from a data packet that {@link PacketCodec} wrote. */
    public Bits seal(Bits datagram, Direction direction) {
        return outermost.seal(datagram, direction);
    }
}
