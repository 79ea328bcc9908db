package dev.unbunch.rerun;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.net.Direction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sends a script's bunches on a live connection: each when its time has come and its actor has been matched. */
final class Performer {
    /** Sending waits at this many unacknowledged bunches of a channel, well before any reliable buffer overflows. */
    private static final int MAX_UNACKNOWLEDGED = 128;

    private static final long MIN_ROUND = DriverSettings.SECOND / 30;

    private record Due(ClientScript.Step step, long time, long round) {}

    private final ClientScript script;
    private final Pace pace;
    private final NetConnection connection;
    private final ActorIndex index;
    private final RerunTally tally;
    private final Map<Long, Long> matched = new HashMap<>();

    /** By recorded actor, so that one that has not appeared holds up no other. */
    private final Map<Long, Deque<Due>> waiting = new LinkedHashMap<>();

    private final Set<Long> givenUp = new HashSet<>();
    private final long roundLength;
    private List<ClientScript.Step> page = List.of();
    private long origin;
    private long round;
    private int next;
    private int undelivered;
    private boolean unmatched;

    Performer(ClientScript script, Pace pace, NetConnection connection, RerunTally tally) {
        this.script = script;
        this.pace = pace;
        this.connection = connection;
        this.tally = tally;
        index = new ActorIndex(script.classes, connection.objects(), script.archetypes::contains);
        roundLength = Math.max(MIN_ROUND, script.length);
    }

    boolean hasActor() {
        return index.hasActor();
    }

    void receive(Bunch bunch) {
        index.accept(bunch, matched.size() < script.identities.size());
        if (bunch.closes() && script.answersCloses && !bunch.opens()) {
            connection.send(Bunch.of(bunch.channel(), ChannelType.ACTOR, Bunch.RELIABLE, Bits.EMPTY)
                    .closing(requireNonNull(bunch.closeReason())));
        }
    }

    /** Every later time is counted from this one, so that lateness never adds up. */
    void start(long now) {
        origin = now;
    }

    /** When the next bunch is due, or else when the script ends. */
    long nextDue() {
        double recorded =
                (double) round * roundLength + (next < script.steps.size() ? script.steps.time(next) : roundLength);
        return origin + (long) Math.min(recorded / pace.speed(), Long.MAX_VALUE / 4.0);
    }

    /** Whether every bunch has been sent or skipped, and every reliable one has arrived. */
    boolean isDelivered() {
        return round >= pace.rounds() - 1 && next == script.steps.size() && waiting.isEmpty() && undelivered == 0;
    }

    void perform(long now) {
        boolean unpaced = Double.isInfinite(pace.speed());
        for (Deque<Due> queue : List.copyOf(waiting.values())) {
            long actor = queue.element().step.actor();
            while (!queue.isEmpty() && attempt(queue.element(), now)) {
                queue.remove();
            }
            waiting.remove(actor, queue.isEmpty() ? queue : null);
        }
        // With no clock, what holds the script back is the rate, and an actor that has not appeared.
        for (int budget = MAX_UNACKNOWLEDGED;
                nextDue() <= now && !(unpaced && (budget-- == 0 || connection.isSaturated() || !waiting.isEmpty())); ) {
            if (next < script.steps.size()) {
                if (next % Steps.PAGE_SIZE == 0) {
                    page = script.steps.page(next / Steps.PAGE_SIZE, script.classes);
                }
                Due due = new Due(page.get(next % Steps.PAGE_SIZE), unpaced ? now : nextDue(), round);
                next++;
                tally.lateness.add(now - due.time);
                if (waiting.containsKey(due.step.actor()) || !attempt(due, now)) {
                    waiting.computeIfAbsent(due.step.actor(), unused -> new ArrayDeque<>())
                            .add(due);
                }
            } else if (round < pace.rounds() - 1) {
                round++;
                next = 0;
            } else {
                return;
            }
        }
    }

    /** Sends or skips a bunch. Returns false if it must wait. */
    private boolean attempt(Due due, long now) {
        ClientScript.Step step = due.step;
        boolean control = step.bunch().channel() == ChannelType.CONTROL_INDEX;
        if (!control && !script.identities.containsKey(step.actor())) {
            return skip("its actor is not in the recording");
        }
        unmatched = false;
        int channel = control ? ChannelType.CONTROL_INDEX : index.channelOf(match(step.actor()));
        boolean absent = unmatched;
        Bits payload = channel < 0 || !step.rewrites() ? step.bunch().payload() : rewrite(step.parts(), due.round);
        if (channel >= 0 && unmatched && step.moves() > 0 && !step.bunch().isReliable()) {
            // Waiting would hold up the later moves, and then send them faster than their times allow.
            return skip("the base of its move did not appear");
        } else if (channel < 0 || unmatched) {
            if (now - due.time < pace.patience() / 2 && !givenUp.contains(step.actor())) {
                return false;
            }
            givenUp.add(step.actor());
            return skip(
                    absent
                            ? "its actor did not appear"
                            : channel < 0
                                    ? "its actor's channel was closed"
                                    : "an object that it names did not appear");
        } else if (connection.unacknowledged(channel) >= MAX_UNACKNOWLEDGED) {
            return false;
        }
        givenUp.remove(step.actor());
        boolean reliable = step.bunch().isReliable();
        undelivered += reliable ? 1 : 0;
        connection.send(
                Bunch.of(
                        channel,
                        control ? ChannelType.CONTROL : ChannelType.ACTOR,
                        reliable ? Bunch.RELIABLE : 0,
                        payload),
                List.of(),
                delivered -> undelivered -= reliable ? 1 : 0);
        tally.movesRewritten += step.moves();
        step.kept().forEach(why -> tally.asRecorded.merge(why.reason, 1L, Long::sum));
        tally.bunchesSent++;
        tally.bunchesRewritten += channel != step.bunch().channel()
                        || !payload.equals(step.bunch().payload())
                ? 1
                : 0;
        return true;
    }

    private boolean skip(String why) {
        tally.skipped.merge(why, 1L, Long::sum);
        return true;
    }

    /** Counts what was due and still waits as skipped. */
    void abandon() {
        waiting.values().forEach(queue -> queue.forEach(due -> skip("the connection ended while it waited")));
        waiting.clear();
    }

    /** The new GUID of a recorded one. If there is none yet, it is 0 and {@link #unmatched} is set. */
    private long match(long recorded) {
        Long known = matched.get(recorded);
        Identity identity = script.identities.get(recorded);
        long guid = known != null ? known : identity == null ? 0 : index.find(identity);
        if (guid == 0) {
            unmatched = true;
        } else if (known == null) {
            matched.put(recorded, guid);
        }
        return guid;
    }

    private double retime(RewritableCall call, double seconds, long inRound) {
        double speed = Double.isInfinite(pace.speed()) ? 1 : pace.speed();
        double roundSeconds = roundLength / 1e9;
        MovementClock.Reading clock = call.clock();
        // Nothing says that the clock of a game's own move RPC ever restarts.
        return clock == null
                ? (seconds + inRound * roundSeconds) / speed
                : clock.retime(seconds, inRound, roundSeconds, speed);
    }

    private Bits rewrite(List<ClientScript.Part> parts, long inRound) {
        List<ContentBlock> blocks = new ArrayList<>(parts.size());
        for (ClientScript.Part part : parts) {
            ContentBlock block = part.block();
            Bits payload = RewritableCall.rewrite(
                    block.payload(),
                    part.calls(),
                    call -> new Arguments(this::match, seconds -> retime(call, seconds, inRound)));
            blocks.add(new ContentBlock(
                    block.target(),
                    block.hasProperties(),
                    new Arguments(this::match, seconds -> seconds).rewrite(block.subobject()),
                    0,
                    0,
                    0,
                    payload));
        }
        return new ActorBunch(List.of(), null, Bits.EMPTY, blocks)
                .toBits(Direction.CLIENT_TO_SERVER, connection.profile());
    }
}
