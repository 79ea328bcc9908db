package dev.unbunch.replay;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import java.security.GeneralSecurityException;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The compressed blocks are assembled by hand. Only the corpus shows that real encoders agree with them. */
class StoredPayloadTest {
    private static final Bits KEY = Bits.ofHex("5a".repeat(32));

    private static byte[] stored(int size, String hexBlock) {
        Bits block = Bits.ofHex(hexBlock.replace(" ", ""));
        return new BitWriter()
                .int32(size)
                .int32(block.byteLength())
                .bits(block)
                .toBits()
                .toBytes();
    }

    private static void assertExpands(String expected, String hexBlock) throws ReplayException {
        assertEquals(expected, new String(StoredPayload.expand(stored(expected.length(), hexBlock)), US_ASCII));
    }

    @ParameterizedTest
    @CsvSource({"cc02 616263", "8c02 0002 616263", "8c0a 000002 616263", "8c0a 000005 800003 616263"})
    void whatDidNotShrinkIsStoredAsItIs(String block) throws ReplayException {
        assertExpands("abc", block);
    }

    @Test
    void lzb16CopiesAMatchThatOverlapsItself() throws ReplayException {
        // Three literals and six bytes from three back; then a token that asks for more literals than are left.
        assertExpands("abcabcabcz", "8c02 0007 23 616263 0300 05 7a");
    }

    @Test
    void lzb16ExtendsLongLengths() throws ReplayException {
        assertExpands("a".repeat(15 + 2) + "a".repeat(19 + 5), "8c02 0015 ff 02" + "61".repeat(17) + "05 0100");
        // A distance under eight fits into the extension byte.
        assertExpands("ab".repeat(1 + (19 + 257) / 2), "8c02 0005 f2 6162 fa c101");
    }

    @Test
    void selkieCopiesFromRecentAndNewDistances() throws ReplayException {
        // After the seed, the literals "xyz" and two commands: one literal and 15 bytes from the initial distance of
        // eight, then one literal and four bytes from two back. The last literal needs no command.
        assertExpands(
                "abcdefgh" + "x" + "bcdefghxbcdefgh" + "y" + "hyhy" + "z",
                "8c0a 00001a 880018 6162636465666768 8003 78797a 8002 f921 0100 0200 000000");
    }

    @Test
    void selkieExpandsALongRunOfShortCommands() throws ReplayException {
        Random random = new Random(1);
        StringBuilder expected = new StringBuilder("abcdefgh");
        BitWriter literals = new BitWriter();
        BitWriter commands = new BitWriter();
        BitWriter near = new BitWriter();
        int distance = 8;
        for (int i = 0; i < 500; i++) {
            int fresh = random.nextInt(8);
            int copied = 3 + random.nextInt(13);
            boolean repeats = random.nextBoolean();
            commands.uint(fresh, 3).uint(copied, 4).bit(repeats);
            for (int letter : random.ints(fresh, 'a', 'z').toArray()) {
                literals.uint(letter, 8);
                expected.append((char) letter);
            }
            distance = repeats ? distance : 1 + random.nextInt(Math.min(40, expected.length()));
            near.uint(repeats ? 0 : distance, repeats ? 0 : 16);
            for (int at = 0; at < copied; at++) {
                expected.append(expected.charAt(expected.length() - distance));
            }
        }
        String section = "6162636465666768" + array(literals) + array(commands)
                + new BitWriter()
                        .uint(near.length() / 16, 16)
                        .bits(near.toBits())
                        .uint(0, 24)
                        .toBits()
                        .toHex();
        int size = section.length() / 2;

        assertExpands(expected.toString(), "8c0a %06x %06x".formatted(size + 2, 0x880000 | size) + section);
    }

    private static String array(BitWriter content) {
        return "%06x".formatted(content.length() / 8) + content.toBits().toHex();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3          | 789c 616263          | something other than Oodle
            3          | 8c06 616263          | Oodle Kraken, which is not supported
            9          | 8c0a 000003 000001 00 | only the Selkie subset
            9          | 8c02 0003 01 61 0200 | refers to bytes before its start
            9          | 8c02 0003 e1 61 0100 | longer than it says
            9          | cc02 616263          | ends early
            2000000000 | cc02 616263          | claims to expand to 2000000000 bytes
            """)
    void whatCannotBeExpandedSaysWhy(int size, String block, String cause) {
        String message = assertThrows(ReplayException.class, () -> StoredPayload.expand(stored(size, block)))
                .getMessage();
        assertTrue(message.contains(cause), message);
    }

    @Test
    void aChunkIsDecryptedAndThenExpanded() throws GeneralSecurityException, ReplayException {
        assertEquals(Bits.ofHex("616263"), encryptedChunk().content(fileWith(KEY)));
    }

    @ParameterizedTest
    @CsvSource({"00, holds no key", "11, does not decrypt"})
    void aMissingOrWrongKeyIsNamed(String keyByte, String cause) throws GeneralSecurityException {
        Chunk chunk = encryptedChunk();
        FileHeader file = fileWith(Bits.ofHex(keyByte.repeat(32)));
        String message =
                assertThrows(ReplayException.class, () -> chunk.content(file)).getMessage();
        assertTrue(message.contains(cause), message);
    }

    @SuppressWarnings("InsecureCryptoUsage") // The games chose this mode.
    private static Chunk encryptedChunk() throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/ECB/PKCS5Padding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(KEY.toBytes(), "AES"));
        return new Chunk(Chunk.Kind.DATA, 0, "", 0, "", Bits.of(cipher.doFinal(stored(3, "cc02 616263"))));
    }

    private static FileHeader fileWith(Bits key) {
        return new FileHeader(false, 6, "", false, 0, true, true, key);
    }
}
