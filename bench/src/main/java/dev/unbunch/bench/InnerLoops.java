package dev.unbunch.bench;

import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Nanoseconds for one field, and for one bunch of a practice match. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class InnerLoops {
    private static final int GROUPS = 1000;
    private static final int BUNCHES = 1000;
    private static final Profile PROFILE = Profile.engine("5.5");

    private final Bits fields = fields();
    private final Bits bunches = bunches();

    private static Bits fields() {
        Random random = new Random(1);
        BitWriter out = new BitWriter();
        for (int i = 0; i < GROUPS; i++) {
            out.bit(random.nextBoolean())
                    .uint(random.nextInt(), 14)
                    .packed(random.nextInt(500))
                    .bounded(random.nextInt(8192), 8192);
        }
        return out.toBits();
    }

    private static Bits bunches() {
        BitWriter out = new BitWriter();
        new SimulatedMatch(PROFILE, Scenario.ARENA, NetEmulation.NONE, 1)
                .play(1, 600).stream()
                        .filter(datagram -> datagram.source().equals(VirtualNetwork.SERVER))
                        .flatMap(datagram -> PacketCodec.read(datagram, Direction.SERVER_TO_CLIENT, PROFILE)
                                        instanceof Packet.Data data
                                ? data.bunches().stream()
                                : Stream.empty())
                        .limit(BUNCHES)
                        .forEach(bunch -> bunch.write(out, PROFILE));
        return out.toBits();
    }

    @Benchmark
    @OperationsPerInvocation(4 * GROUPS)
    public long bitReader() {
        BitReader in = new BitReader(fields);
        long sum = 0;
        for (int i = 0; i < GROUPS; i++) {
            sum += (in.bit("flag") ? 1 : 0)
                    + in.uint("sequence", 14)
                    + in.packed("channel")
                    + in.bounded("length", 8192);
        }
        return sum;
    }

    @Benchmark
    @OperationsPerInvocation(BUNCHES)
    public List<Bunch> bunchLoop() {
        BitReader in = new BitReader(bunches);
        List<Bunch> read = new ArrayList<>(BUNCHES);
        for (int i = 0; i < BUNCHES; i++) {
            read.add(Bunch.read(in, PROFILE));
        }
        return read;
    }
}
