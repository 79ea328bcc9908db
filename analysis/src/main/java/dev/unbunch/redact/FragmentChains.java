package dev.unbunch.redact;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Connection;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the secrets that straddle the fragments of one connection's bunches. Each fragment that must change becomes a
 * replacement of its own, with its header, and so its resends and duplicates change too.
 */
final class FragmentChains implements SessionListener {
    private record Fragment(Bunch bunch, Bits header) {
        /** Exports are no part of the bunch that is being assembled. */
        Bits content() {
            return bunch.is(Bunch.HAS_EXPORTS) ? Bits.EMPTY : bunch.payload();
        }
    }

    private record Lane(Direction direction, int channel, boolean numbered) {}

    private final Replacements replacements;

    /** By channel sequence, or by order of arrival where there is none. */
    private final Map<Lane, Map<Integer, Fragment>> waiting = new HashMap<>();

    FragmentChains(Replacements replacements) {
        this.replacements = replacements;
    }

    @Override
    public void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
        if (!bunch.isPartial() || resent || packet.order() == PacketEvent.Order.DUPLICATE) {
            return;
        }
        Lane lane = new Lane(packet.direction(), bunch.channel(), bunch.isReliable() && !connection.isRecording());
        Map<Integer, Fragment> fragments = waiting.computeIfAbsent(lane, unused -> new HashMap<>());
        if (lane.numbered
                ? fragments.containsKey(bunch.sequence())
                : bunch.is(Bunch.PARTIAL_INITIAL) || fragments.size() == Bunch.SEQUENCE_LIMIT - 1) {
            abandon(fragments);
        }
        int number = lane.numbered ? bunch.sequence() : fragments.size();
        Bits whole = packet.datagram().payload();
        int headerBits = bunch.headerBits(connection.profile());
        Bits header = whole.slice(bunch.payload().offsetIn(whole) - headerBits, headerBits);
        fragments.put(number, new Fragment(bunch.withPayload(bunch.payload().copy()), header.copy()));
        List<Integer> run = runAround(fragments, number);
        if (requireNonNull(fragments.get(run.get(0))).bunch.is(Bunch.PARTIAL_INITIAL)
                && requireNonNull(fragments.get(run.get(run.size() - 1))).bunch.is(Bunch.PARTIAL_FINAL)) {
            rewrite(run.stream().map(fragments::remove).toList(), true);
        }
    }

    /** The numbers of the fragments that belong together with this one, as far as none is missing. */
    private static List<Integer> runAround(Map<Integer, Fragment> fragments, int number) {
        Deque<Integer> run = new ArrayDeque<>(List.of(number));
        while (run.size() < fragments.size() && follows(fragments, step(run.getFirst(), -1))) {
            run.addFirst(step(run.getFirst(), -1));
        }
        while (run.size() < fragments.size() && follows(fragments, run.getLast())) {
            run.addLast(step(run.getLast(), 1));
        }
        return List.copyOf(run);
    }

    private static boolean follows(Map<Integer, Fragment> fragments, int number) {
        Fragment one = fragments.get(number);
        Fragment next = fragments.get(step(number, 1));
        return one != null
                && next != null
                && !one.bunch.is(Bunch.PARTIAL_FINAL)
                && !next.bunch.is(Bunch.PARTIAL_INITIAL);
    }

    private static int step(int number, int by) {
        return (number + by) & (Bunch.SEQUENCE_LIMIT - 1);
    }

    private void abandon(Map<Integer, Fragment> fragments) {
        while (!fragments.isEmpty()) {
            rewrite(
                    runAround(fragments, fragments.keySet().iterator().next()).stream()
                            .map(fragments::remove)
                            .toList(),
                    false);
        }
    }

    /** A control message that never became whole has not told its secrets, so it is blanked. */
    private void rewrite(List<Fragment> run, boolean whole) {
        BitWriter joined = new BitWriter();
        run.forEach(fragment -> joined.bits(fragment.content()));
        Bits content = whole || run.get(0).bunch.channel() != ChannelType.CONTROL_INDEX
                ? replacements.apply(joined.toBits())
                : Bits.of(new byte[joined.toBits().byteLength()]);
        int at = 0;
        for (Fragment fragment : run) {
            int length = fragment.content().length();
            replacements.add(
                    new BitWriter()
                            .bits(fragment.header)
                            .bits(fragment.content())
                            .toBits(),
                    new BitWriter()
                            .bits(fragment.header)
                            .bits(content.slice(at, length))
                            .toBits());
            at += length;
        }
    }

    @Override
    public void connectionEnded(Connection connection) {
        waiting.values().forEach(this::abandon);
    }
}
