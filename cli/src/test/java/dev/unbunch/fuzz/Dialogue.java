package dev.unbunch.fuzz;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.List;

/** The datagrams of one flow as bytes that survive mutation. Each has 16 bits before it: direction, ticks of delay, length. */
final class Dialogue {
    static final Profile PROFILE = Profile.engine("5.5");
    static final long SEED = 1;
    static final long START = new VirtualNetwork(NetEmulation.NONE, SEED).now;

    private static final int LENGTH_BITS = 11;
    private static final int DELAY_BITS = 4;
    private static final int MAX_TICKS = 400;

    private Dialogue() {}

    static List<Datagram> read(byte[] input) {
        List<Datagram> datagrams = new ArrayList<>();
        BitReader in = new BitReader(Bits.of(input));
        int tick = 0;
        while (in.remaining() >= 16) {
            boolean down = in.bit("from the server");
            tick = Math.min(MAX_TICKS, tick + in.uint("delay", DELAY_BITS));
            int bytes = in.uint("length", LENGTH_BITS);
            Endpoint client = VirtualNetwork.client(1);
            datagrams.add(new Datagram(
                    datagrams.size() + 1,
                    START + tick * VirtualNetwork.TICK,
                    down ? VirtualNetwork.SERVER : client,
                    down ? client : VirtualNetwork.SERVER,
                    in.bits("payload", Math.min(in.remaining(), bytes * 8L))));
        }
        return datagrams;
    }

    /** The first datagram is taken to be the client's. */
    static byte[] write(List<Datagram> datagrams) {
        BitWriter out = new BitWriter();
        long time = START;
        for (Datagram datagram : datagrams) {
            out.bit(!datagram.source().equals(datagrams.get(0).source()))
                    .uint(
                            Math.min((1 << DELAY_BITS) - 1, Math.max(0, datagram.time() - time) / VirtualNetwork.TICK),
                            DELAY_BITS)
                    .uint(datagram.payload().byteLength(), LENGTH_BITS)
                    .bits(datagram.payload());
            time = datagram.time();
        }
        return out.toBits().toBytes();
    }
}
