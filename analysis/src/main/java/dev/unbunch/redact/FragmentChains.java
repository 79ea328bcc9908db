package dev.unbunch.redact;

import static java.util.Objects.requireNonNull;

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
import java.util.function.Consumer;

/** Puts one connection's fragments together, since a secret may straddle them, and passes on those that make a whole bunch. */
final class FragmentChains implements SessionListener {
    private record Lane(Direction direction, int channel, boolean numbered) {}

    private final Consumer<List<Bunch>> whole;

    /** By channel sequence, or by order of arrival where there is none. */
    private final Map<Lane, Map<Integer, Bunch>> waiting = new HashMap<>();

    FragmentChains(Consumer<List<Bunch>> whole) {
        this.whole = whole;
    }

    @Override
    public void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
        if (!bunch.isPartial() || resent || packet.order() == PacketEvent.Order.DUPLICATE) {
            return;
        }
        // The low bits of a wider sequence are enough, since no bunch has that many fragments.
        int place = step(bunch.sequence(), 0);
        Lane lane = new Lane(packet.direction(), bunch.channel(), bunch.isReliable() && !connection.isRecording());
        Map<Integer, Bunch> fragments = waiting.computeIfAbsent(lane, unused -> new HashMap<>());
        if (lane.numbered
                ? fragments.containsKey(place)
                : bunch.is(Bunch.PARTIAL_INITIAL) || fragments.size() == Bunch.SEQUENCE_LIMIT - 1) {
            fragments.clear();
        }
        int number = lane.numbered ? place : fragments.size();
        fragments.put(number, bunch.withPayload(bunch.payload().copy()));
        List<Integer> run = runAround(fragments, number);
        if (requireNonNull(fragments.get(run.get(0))).is(Bunch.PARTIAL_INITIAL)
                && requireNonNull(fragments.get(run.get(run.size() - 1))).is(Bunch.PARTIAL_FINAL)) {
            passOn(run.stream().map(fragments::remove).toList());
        }
    }

    /** Network tokens travel in fragments of their own, ahead of the bunch. */
    private void passOn(List<Bunch> chain) {
        int start = 0;
        for (int i = 0; i < chain.size(); i++) {
            if (i == chain.size() - 1 || chain.get(i).is(Bunch.PARTIAL_CUSTOM_EXPORTS_FINAL)) {
                whole.accept(chain.subList(start, i + 1));
                start = i + 1;
            }
        }
    }

    /** The numbers of the fragments that belong together with this one, as far as none is missing. */
    private static List<Integer> runAround(Map<Integer, Bunch> fragments, int number) {
        Deque<Integer> run = new ArrayDeque<>(List.of(number));
        while (run.size() < fragments.size() && follows(fragments, step(run.getFirst(), -1))) {
            run.addFirst(step(run.getFirst(), -1));
        }
        while (run.size() < fragments.size() && follows(fragments, run.getLast())) {
            run.addLast(step(run.getLast(), 1));
        }
        return List.copyOf(run);
    }

    private static boolean follows(Map<Integer, Bunch> fragments, int number) {
        Bunch one = fragments.get(number);
        Bunch next = fragments.get(step(number, 1));
        return one != null && next != null && !one.is(Bunch.PARTIAL_FINAL) && !next.is(Bunch.PARTIAL_INITIAL);
    }

    private static int step(int number, int by) {
        return (number + by) & (Bunch.SEQUENCE_LIMIT - 1);
    }
}
