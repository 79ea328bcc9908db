package dev.unbunch.replay;

import dev.unbunch.bits.Bits;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/** Undoes the encryption and compression that games apply to a chunk. The file names neither cipher nor codec. */
final class StoredPayload {
    private static final int BLOCK = 256 << 10;

    /** Real chunks shrink to a tenth at best. */
    private static final int MAX_RATIO = 200;

    private StoredPayload() {}

    static byte[] decrypt(byte[] stored, Bits key) throws ReplayException {
        try {
            Cipher cipher = Cipher.getInstance("AES/ECB/PKCS5Padding");
            cipher.init(Cipher.DECRYPT_MODE, new SecretKeySpec(key.toBytes(), "AES"));
            return cipher.doFinal(stored);
        } catch (GeneralSecurityException e) {
            throw new ReplayException("it does not decrypt as AES with the key in the file's header");
        }
    }

    static byte[] expand(byte[] stored) throws ReplayException {
        try {
            ByteBuffer in = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
            int size = in.getInt();
            int compressedSize = in.getInt();
            if (size < 0
                    || size > Math.min(ReplayReader.MAX_CHUNK_BYTES, (long) stored.length * MAX_RATIO + (16 << 10))
                    || compressedSize < 0
                    || compressedSize > in.remaining()) {
                throw new ReplayException("its compression is not known, or it claims to expand to " + size + " bytes");
            }
            MatchWindow out = new MatchWindow(size);
            while (out.position < size) {
                expandBlock(in, out, Math.min(size, out.position + BLOCK));
            }
            return out.bytes;
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            throw new ReplayException("its compressed data ends early");
        }
    }

    private static void expandBlock(ByteBuffer in, MatchWindow out, int end) throws ReplayException {
        int flags = MatchWindow.u8(in);
        int codec = MatchWindow.u8(in);
        if ((flags & 15) != 0xC) {
            throw new ReplayException("it is compressed with something other than Oodle");
        } else if ((flags & 0x40) != 0) {
            out.literals(in, end - out.position, end);
        } else if (codec == 0x02) {
            Lzb16.expandBlock(in, out, end);
        } else if (codec == 0x0A) {
            Selkie.expandBlock(in, out, end);
        } else {
            String name = codec == 0x06 ? "Kraken" : codec == 0x0C ? "Leviathan" : "codec " + codec;
            throw new ReplayException("it is compressed with Oodle " + name + ", which is not supported");
        }
    }
}
