package dev.unbunch.driver;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.cipher.Key;
import dev.unbunch.handler.HandlerChain;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import org.jspecify.annotations.Nullable;

/** One connection's encryption. It opens packets from when it has a key, and seals them from when it is enabled. */
final class EncryptionLayer {
    /** This many packets that do not decrypt, with none that did, show that the peer has another key. */
    private static final int WRONG_KEY_PROOF = 3;

    private final DriverSettings settings;
    private @Nullable HandlerChain handlers;
    private boolean enabled;
    private boolean peerEncrypts;
    private int failures;

    EncryptionLayer(DriverSettings settings) {
        this.settings = settings;
    }

    /** Returns whether there is a key for the token. */
    boolean takeKey(String token) {
        Encryption encryption = settings.encryption();
        Key key = encryption == null ? null : encryption.keys().of(token);
        if (encryption != null && key != null) {
            handlers = HandlerChain.of(settings.profile(), encryption.framing(), key);
        }
        return key != null;
    }

    /** Returns whether it has a key to encrypt with. */
    boolean enable() {
        enabled = handlers != null;
        return enabled;
    }

    Bits seal(Bits payload, Direction direction) {
        return enabled && handlers != null ? handlers.seal(payload, direction) : payload;
    }

    /** Null for a data packet that is to be dropped: one that does not decrypt, or a clear one among encrypted ones. */
    @Nullable
    Packet read(Bits payload, Direction direction) {
        Bits clear = handlers == null ? null : handlers.open(payload, direction);
        Packet packet =
                PacketCodec.read(new BitReader(clear == null ? payload : clear), false, direction, settings.profile());
        if (packet instanceof Packet.Opaque || (clear != null && !(packet instanceof Packet.Data))) {
            failures++;
            return null;
        }
        peerEncrypts |= clear != null;
        return peerEncrypts && clear == null && !packet.isHandshake() ? null : packet;
    }

    boolean hasWrongKey() {
        return handlers != null && !peerEncrypts && failures >= WRONG_KEY_PROOF;
    }
}
