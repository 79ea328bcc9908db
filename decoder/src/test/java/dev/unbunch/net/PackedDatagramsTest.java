package dev.unbunch.net;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.bits.Bits;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PackedDatagramsTest {
    private static final Endpoint CLIENT = Endpoint.ipv4(0x0A000001, 40_000);
    private static final Endpoint SERVER = Endpoint.ipv4(0x0A000002, 7777);
    private static final Endpoint MOVED = new Endpoint(0x20010DB800000000L, 7, 40_001);

    private final PackedDatagrams packed = new PackedDatagrams();

    private static List<Datagram> betweenAllEnds() {
        List<Datagram> all = new ArrayList<>();
        for (Endpoint source : List.of(CLIENT, SERVER, MOVED)) {
            for (Endpoint destination : List.of(CLIENT, SERVER, MOVED)) {
                all.add(new Datagram(
                        all.size(), -all.size(), source, destination, Bits.ofHex("a1".repeat(all.size()))));
            }
        }
        return all;
    }

    @Test
    void aDatagramKeepsItsEndsWhetherOrNotTheyAreTheUsualOnes() {
        List<Datagram> all = betweenAllEnds();
        List<Integer> places = all.stream()
                .map(datagram -> packed.add(datagram, CLIENT, SERVER))
                .toList();
        assertEquals(
                all, places.stream().map(at -> packed.get(at, CLIENT, SERVER)).toList());
    }

    @Test
    void theyComeBackFromBytesInOrder() {
        betweenAllEnds().forEach(packed::add);
        List<Datagram> read = new ArrayList<>();
        new PackedDatagrams(packed.toBytes()).forEach(read::add);
        assertEquals(betweenAllEnds(), read);
    }

    @Test
    void aDecryptedDatagramIsStillSo() {
        Datagram clear = new Datagram(1, 2, CLIENT, SERVER, Bits.ofHex("010203")).decryptedAs(Bits.ofHex("04"));
        assertEquals(clear, packed.get(packed.add(clear)));
    }
}
