package dev.unbunch.cipher;

import dev.unbunch.api.Internal;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import org.jspecify.annotations.Nullable;

/**
 * Turns a datagram whose encryption layer is active into the same datagram with that layer idle, and back. So nothing
 * else needs to know of encryption. One instance serves one thread.
 */
public final class PacketCipher {
    static final int BLOCK = 16;
    static final int IV = 12;
    static final int TAG = 16;

    private final Framing framing;
    private final Key key;
    private final int lead;
    private final Cipher cipher;
    private byte @Nullable [] nextIv;

    /** {@code lead} counts the bits in front of the layer, the last of which says whether it is a handshake packet. */
    public PacketCipher(Framing framing, Key key, int lead) {
        this.framing = framing;
        this.key = key;
        this.lead = lead;
        try {
            cipher = Cipher.getInstance(framing == Framing.AES ? "AES/ECB/PKCS5Padding" : "AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no AES", e);
        }
    }

    public Framing framing() {
        return framing;
    }

    @Internal
    public Key key() {
        return key;
    }

    /** Whether the flags and the length of a payload are those of ciphertext in that framing. */
    public static boolean fits(Framing framing, int lead, Bits payload) {
        int bits = payload.terminator(0) - lead - framing.flagBits();
        return framing.allows(bits) && !payload.get(lead - 1) && payload.peek(lead, framing.idleBits()) != 0;
    }

    /** Null if the payload is not ciphertext, or not of this key. With AES, a wrong key passes once in 256 times. */
    public @Nullable Bits open(Bits payload) {
        if (!fits(framing, lead, payload)) {
            return null;
        }
        int start = lead + framing.flagBits();
        Bits plain = decrypt(payload.slice(start, payload.terminator(0) - start).toBytes());
        if (plain.terminator(0) < 0) {
            return null;
        }
        // The bit forms end in a 1 of their own, which serves as the outer terminator.
        BitWriter out = new BitWriter(payload.byteLength())
                .bits(payload.slice(0, lead))
                .uint(0, framing.idleBits())
                .bits(plain.slice(0, plain.terminator(0) + 1));
        return (framing == Framing.GCM_BYTE ? out.bit(true) : out).alignToByte().toBits();
    }

    private Bits decrypt(byte[] stored) {
        try {
            if (framing == Framing.AES) {
                cipher.init(Cipher.DECRYPT_MODE, key.secret);
                return Bits.of(cipher.doFinal(stored));
            }
            cipher.init(Cipher.DECRYPT_MODE, key.secret, new GCMParameterSpec(TAG * Byte.SIZE, stored, 0, IV));
            // Java wants the tag behind the ciphertext.
            return Bits.of(cipher.doFinal(ByteBuffer.allocate(stored.length - IV)
                    .put(stored, IV + TAG, stored.length - IV - TAG)
                    .put(stored, IV, TAG)
                    .array()));
        } catch (GeneralSecurityException e) {
            return Bits.EMPTY;
        }
    }

    /** Encrypts a data packet that was written with the layer idle. */
    public Bits seal(Bits payload) {
        int start = lead + framing.idleBits();
        byte[] plain = payload.slice(start, payload.terminator(0) + framing.flagBits() - start)
                .toBytes();
        BitWriter out =
                new BitWriter(plain.length + 64).bits(payload.slice(0, lead)).uint(1, framing.flagBits());
        try {
            if (framing == Framing.AES) {
                cipher.init(Cipher.ENCRYPT_MODE, key.secret);
                out.bits(Bits.of(cipher.doFinal(plain)));
            } else {
                byte[] iv = takeIv();
                cipher.init(Cipher.ENCRYPT_MODE, key.secret, new GCMParameterSpec(TAG * Byte.SIZE, iv));
                byte[] sealed = cipher.doFinal(plain);
                out.bits(Bits.of(iv))
                        .bits(Bits.ofBytes(sealed, plain.length, TAG))
                        .bits(Bits.ofBytes(sealed, 0, plain.length));
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        return out.bit(true).alignToByte().toBits();
    }

    /** It counts on from a random start. No seed decides that, since a repeated IV gives away what the key protects. */
    private byte[] takeIv() {
        if (nextIv == null) {
            nextIv = new byte[IV];
            new SecureRandom().nextBytes(nextIv);
            nextIv[0] |= 1;
        }
        ByteBuffer counter = ByteBuffer.wrap(nextIv).order(ByteOrder.LITTLE_ENDIAN);
        counter.putLong(1, counter.getLong(1) + 1);
        return nextIv;
    }
}
