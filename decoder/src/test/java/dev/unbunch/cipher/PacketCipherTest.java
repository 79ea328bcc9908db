package dev.unbunch.cipher;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.bits.Bits;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PacketCipherTest {
    private static final Key KEY = new Key(
            HexFormat.of().parseHex("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"), "a test");

    /** The packets were made from the format's description alone, with OpenSSL's ciphers and none of this code. */
    @ParameterizedTest
    @CsvSource({
        "AES,d0164656d652070732c656162607021736b6564637,e82ae134ee27d856077db853e797e13dfe60efdf5d3e297f872a98ab1bf74d8c18",
        "GCM_BIT,d0164656d652070732c656162607021736b6564637,08102030405060708090a0b070294f30cdf86cfaf1c66d0b8078b931ae3226eb870e29bbe3de22af3e9c8cc000de2b0e341f",
        "GCM_BYTE,00680b232b6ba9830319632b0b9303810b1b5b2ba31b,081018202830384048505860684ebf668d60d316d117b2882d367aa6465bf4810d0e07347d713630119bd14c0a412154b40c"
    })
    void aPacketOfAnotherImplementationOpens(Framing framing, String clear, String encrypted) {
        PacketCipher cipher = new PacketCipher(framing, KEY, 3);
        assertEquals(clear, cipher.open(Bits.ofHex(encrypted)).toHex());
        Bits sealed = cipher.seal(Bits.ofHex(clear));
        assertEquals(
                List.of(clear, encrypted.length()),
                List.of(cipher.open(sealed).toHex(), sealed.toHex().length()));
    }
}
