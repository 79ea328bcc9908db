package dev.unbunch.bits;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PrimitivesTest {
    @ParameterizedTest
    @CsvSource({"0,00", "1,02", "102,cc", "255,ff02", "256,0104"})
    void packedMatchesTheReference(long value, String hex) {
        assertEquals(hex, new BitWriter().packed(value).toBits().toHex());
        assertEquals(value, new BitReader(Bits.ofHex(hex)).packed64("value"));
    }

    @ParameterizedTest
    @CsvSource({
        "8,5,3",
        "16384,0,14",
        "15,7,3",
        "15,6,4",
        "94,29,7",
        "94,30,6",
        "94,63,6",
        "94,64,7",
        "10240,2047,14",
        "10240,2048,13",
        "10240,8192,14"
    })
    void boundedWidthDependsOnTheValue(int max, int value, int width) {
        assertEquals(width, new BitWriter().bounded(value, max).length());
    }

    @Test
    void everyPrimitiveSurvivesARoundTripAtAnyOffset() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            int lead = random.nextInt(8);
            int width = 1 + random.nextInt(64);
            long number = random.nextLong();
            int max = 1 + random.nextInt(1 << random.nextInt(30));
            int bounded = random.nextInt(max);
            String text = List.of("", "plain", "Zo\u00EB \u73A9\u5BB6", "x".repeat(round % 90))
                    .get(round % 4);
            Name name = round % 2 == 0 ? new Name.Hardcoded(random.nextInt(411)) : new Name.Spelled(text, round);
            BitWriter out = new BitWriter(0)
                    .uint(-1, lead)
                    .uint(number, width)
                    .bounded(bounded, max)
                    .packed(number >>> width)
                    .string(text)
                    .float64(number / 3.0);
            name.write(out, round % 3 == 0);

            BitReader in = new BitReader(out.toBits());
            in.uint("lead", lead);
            assertEquals((number << (64 - width)) >> (64 - width), in.signed("number", width));
            assertEquals(bounded, in.bounded("bounded", max));
            assertEquals(number >>> width, in.packed64("packed"));
            assertEquals(text, in.string("text"));
            assertEquals(number / 3.0, in.float64("double"));
            assertEquals(name, Name.read(in, "name", round % 3 == 0));
            assertFalse(in.hasRemaining());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {Integer.MAX_VALUE, Integer.MIN_VALUE, 2, -1})
    void aStringLongerThanTheInputIsRefusedBeforeAllocating(int count) {
        BitReader in =
                new BitReader(new BitWriter().bit(true).int32(count).uint(0, 8).toBits());
        in.bit("lead");
        WireException error = assertThrows(WireException.class, () -> in.string("map"));
        assertEquals(1, error.bitOffset());
        assertTrue(error.reason().startsWith("map claims"), error.reason());
    }

    @Test
    void aStringMayLackItsTerminatorOrBeOnlyThat() {
        assertEquals("ab", new BitReader(Bits.ofHex("020000006162")).string("text"));
        assertEquals("", new BitReader(Bits.ofHex("0100000000")).string("text"));
    }

    @Test
    void severalFlagsReadAsSingleBitsDoAndTheMissingOneIsNamed() {
        BitReader in = new BitReader(Bits.ofBinary("0110011"));
        assertEquals(List.of(0b10, 0b001), List.of(in.flags("a", "b"), in.flags("c", "d", "e")));
        assertEquals(
                "h needs 1 bits, but 0 are left",
                assertThrows(WireException.class, () -> in.flags("f", "g", "h")).reason());
    }

    @Test
    void anEndlessPackedIntegerIsAnError() {
        assertThrows(WireException.class, () -> new BitReader(Bits.ofHex("ff".repeat(64))).packed64("guid"));
    }
}
