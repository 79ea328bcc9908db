package dev.unbunch.bunch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.ChannelSequencer.Receipt;
import dev.unbunch.profile.Limits;
import dev.unbunch.profile.Profile;
import dev.unbunch.testing.Match;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChannelSequencerTest {
    private static final int FIRST = Bunch.PARTIAL | Bunch.PARTIAL_INITIAL;
    private static final int MIDDLE = Bunch.PARTIAL;
    private static final int LAST = Bunch.PARTIAL | Bunch.PARTIAL_FINAL;
    private static final int RELIABLE = Bunch.RELIABLE;

    private final List<Bunch> delivered = new ArrayList<>();
    private final List<BunchFault> faults = new ArrayList<>();
    private final BunchSink sink = new BunchSink() {
        @Override
        public void deliver(Arrival arrival, Bunch bunch, int fragments) {
            delivered.add(bunch);
        }

        @Override
        public void fragmentsDropped(Arrival arrival, int channel) {}

        @Override
        public void fault(Arrival arrival, int channel, BunchFault fault) {
            faults.add(fault);
        }
    };
    private final ChannelSequencer channel = new ChannelSequencer(0, 10);
    private Limits limits = Limits.stock(36);

    /** {@code number} is the channel sequence of a reliable bunch, and the packet of any. */
    private Receipt receive(int flags, int number, String hex) {
        return receive(Bunch.of(3, ChannelType.ACTOR, flags, Bits.ofHex(hex)), number);
    }

    private Receipt receive(Bunch bunch, int number) {
        return channel.receive(new Arrival(Match.DOWN, 0, 0, number), bunch.withSequence(number), limits, sink);
    }

    private List<String> payloads() {
        return delivered.stream().map(bunch -> bunch.payload().toHex()).toList();
    }

    @Test
    void shuffledAndRepeatedBunchesComeOutOnceAndInOrderAcrossTheWrap() {
        Random random = new Random(3);
        List<String> sent = IntStream.rangeClosed(1, 3000)
                .mapToObj(HexFormat.of()::toHexDigits)
                .toList();
        for (int base = 1; base <= 3000; base += 100) {
            List<Integer> numbers = new ArrayList<>(
                    IntStream.range(0, 150).map(i -> i % 100).boxed().toList());
            Collections.shuffle(numbers, random);
            for (int offset : numbers) {
                receive(RELIABLE, base + offset, sent.get(base + offset - 1));
            }
        }
        assertEquals(sent, payloads());
    }

    @Test
    void unreliableBunchesDoNotWait() {
        assertEquals(Receipt.QUEUED, receive(RELIABLE, 2, "02"));
        assertEquals(Receipt.TAKEN, receive(0, 0, "ff"));
        assertEquals(List.of("ff"), payloads());
    }

    @Test
    void aFullQueueIsAFault() {
        limits = new Limits(2, 1024, 100);
        receive(RELIABLE, 2, "");
        receive(RELIABLE, 3, "");
        assertEquals(Receipt.REFUSED, receive(RELIABLE, 4, ""));
        assertEquals(List.of(BunchFault.QUEUE_FULL), faults);
    }

    @Test
    void exportsAndCustomExportsAddNoBitsAndFlagsComeFromBothEnds() {
        receive(RELIABLE | FIRST | Bunch.OPEN | Bunch.HAS_EXPORTS, 1, "ee");
        receive(RELIABLE | MIDDLE, 2, "cc");
        receive(
                Bunch.of(
                        3,
                        ChannelType.ACTOR,
                        RELIABLE | MIDDLE | Bunch.PARTIAL_CUSTOM_EXPORTS_FINAL,
                        Bits.ofBinary("101")),
                3);
        receive(RELIABLE | MIDDLE, 4, "01");
        receive(
                Bunch.of(3, ChannelType.ACTOR, RELIABLE | LAST | Bunch.MUST_BE_MAPPED, Bits.ofHex("02"))
                        .closing(CloseReason.TEAR_OFF),
                5);
        assertEquals(
                List.of(Bunch.of(3, ChannelType.ACTOR, RELIABLE | Bunch.OPEN | Bunch.MUST_BE_MAPPED, Bits.ofHex("0102"))
                        .closing(CloseReason.TEAR_OFF)
                        .withSequence(5)),
                delivered);
    }

    @Test
    void unreliableFragmentsMayShareAPacketButNotSkipOne() {
        receive(FIRST, 10, "01");
        receive(MIDDLE, 10, "02");
        receive(LAST, 11, "03");
        receive(FIRST, 12, "04");
        assertEquals(Receipt.REFUSED, receive(LAST, 14, "05"));
        assertEquals(List.of("010203"), payloads());
        assertEquals(List.of(), faults);
    }

    @Test
    void anUnreliableFragmentLeavesAReliableAssemblyAlone() {
        receive(RELIABLE | FIRST, 1, "01");
        assertEquals(Receipt.REFUSED, receive(FIRST, 7, "ff"));
        assertEquals(Receipt.REFUSED, receive(LAST, 7, "ff"));
        receive(RELIABLE | LAST, 2, "02");
        assertEquals(List.of("0102"), payloads());
    }

    @Test
    void eachBrokenRuleIsNamed() {
        limits = new Limits(8, 2, 100);
        receive(RELIABLE | FIRST, 1, "01");
        receive(RELIABLE | FIRST, 2, "01");
        receive(Bunch.of(3, ChannelType.ACTOR, RELIABLE | MIDDLE, Bits.ofBinary("1")), 3);
        receive(Bunch.of(3, ChannelType.ACTOR, RELIABLE | FIRST, Bits.ofBinary("1")), 4);
        receive(RELIABLE | FIRST, 5, "01");
        receive(RELIABLE | LAST | Bunch.HAS_EXPORTS, 6, "");
        receive(RELIABLE | FIRST, 7, "0102");
        receive(RELIABLE | LAST, 8, "03");
        receive(RELIABLE | FIRST, 9, "01");
        receive(RELIABLE, 10, "aa");
        receive(RELIABLE | LAST, 11, "02");
        assertEquals(
                List.of(
                        BunchFault.INITIAL_INTERRUPTS_RELIABLE,
                        BunchFault.NOT_BYTE_ALIGNED,
                        BunchFault.INITIAL_NOT_BYTE_ALIGNED,
                        BunchFault.FINAL_HAS_EXPORTS,
                        BunchFault.TOO_LARGE,
                        BunchFault.RELIABLE_OUT_OF_PLACE),
                faults);
        assertEquals(List.of("aa"), payloads());
    }

    @Test
    void skippingAGapDropsTheBrokenAssemblyAndReleasesTheQueue() {
        receive(RELIABLE | FIRST, 1, "01");
        receive(RELIABLE | LAST, 3, "03");
        receive(RELIABLE, 4, "04");
        assertEquals(1, channel.skipGap(limits, sink));
        assertEquals(List.of("04"), payloads());
        assertEquals(List.of(), faults);
        assertEquals(0, channel.heldBytes());
    }

    @Test
    void whatIsSplitIsAssembledAgain() {
        Match source = new Match(Profile.stock(36));
        int number = 0;
        for (int length = 0; length < 3000; length += 37) {
            Bunch whole = Bunch.of(3, ChannelType.ACTOR, RELIABLE | Bunch.OPEN, source.noise(length))
                    .closing(CloseReason.DORMANCY);
            for (Bunch fragment :
                    BunchSplitter.split(whole, length % 2 == 0 ? List.of() : List.of(source.noise(33)), 501)) {
                receive(fragment, ++number);
            }
            assertEquals(whole.withSequence(number), delivered.remove(0));
        }
    }

    @Test
    void anEmptyBunchThatWaitsHasAWeight() {
        receive(RELIABLE, 2, "");
        assertTrue(channel.heldBytes() > 100);
        receive(RELIABLE, 1, "");
        assertEquals(0, channel.heldBytes());
    }
}
