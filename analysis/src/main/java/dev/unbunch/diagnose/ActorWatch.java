package dev.unbunch.diagnose;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.BunchFault;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Damage;
import dev.unbunch.session.Fault;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.text.Units;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Watches one connection's actor channels: churn, failures, and bunches that are large, broken or sent again and again. */
final class ActorWatch {
    private static final long SECOND = 1_000_000_000L;
    private static final int MAX_TRACKED = 1 << 14;
    private static final int MAX_SUBJECTS = 64;

    /** A channel churns if it reopens this soon, this many times in a row. Waking is routine, so it needs more. */
    private static final long SOON = 2 * SECOND;

    private static final int RELEVANCY_STREAK = 5;
    private static final int DORMANCY_STREAK = 10;
    private static final int LARGE_BLOCK_BITS = 512 * 8;
    private static final int REPEATS = 5;

    /** The closes of one GUID. */
    private record Streak(long closedAt, CloseReason reason, int length) {}

    /** What one kind of finding has gathered about one class or asset. */
    private static final class Case {
        final Evidence evidence = new Evidence();
        long size;
        /** Why a churning channel was last closed. */
        @Nullable
        CloseReason closedFor;

        /** The rule that was last broken, if any was. */
        @Nullable
        BunchFault breach;

        @Nullable
        String member;
    }

    /** The latest large block of an object, and how many like it came in a row. */
    private record Large(Bits payload, int repeats) {}

    /** A case that waits for the update of its bunch, which may be reported some time later, to name a member. */
    private record Unnamed(Case found, Actor actor, long packet) {}

    private final Connection connection;
    private final Reporter reporter;
    private final Overrides overrides;
    private final List<@Nullable Actor> channels = new ArrayList<>();
    private final Map<Long, Streak> streaks = new HashMap<>(0);
    private final Map<List<Long>, Large> largeBlocks = new HashMap<>(0);
    private final Map<Code, Map<String, Case>> cases = new TreeMap<>();
    private final Deque<Unnamed> unnamed = new ArrayDeque<>(1);
    private long fragmentsDropped;

    ActorWatch(Connection connection, Reporter reporter, Overrides overrides) {
        this.connection = connection;
        this.reporter = reporter;
        this.overrides = overrides;
    }

    static String nameOf(MemberValue field, String kind) {
        return field.name() != null ? field.name() : kind + " #" + field.handle();
    }

    /** The actor that has this channel, or that had it last. */
    @Nullable
    Actor on(int channel) {
        return channel >= 0 && channel < channels.size() ? channels.get(channel) : null;
    }

    private String label(@Nullable Actor actor) {
        return Objects.toString(actor == null ? null : connection.labelOf(actor), "an unknown actor");
    }

    private Case note(Code code, String subject, long packet, long time, long size) {
        if (!connection.window().contains(time)) {
            return new Case();
        }
        Map<String, Case> ofCode = cases.computeIfAbsent(code, unused -> new TreeMap<>());
        Case found = ofCode.computeIfAbsent(
                ofCode.size() < MAX_SUBJECTS || ofCode.containsKey(subject) ? subject : "others", unused -> new Case());
        found.evidence.add(packet, time);
        found.size = Math.max(found.size, size);
        return found;
    }

    void opened(Actor actor) {
        if (actor.channel() != Actor.NO_CHANNEL) {
            while (channels.size() <= actor.channel()) {
                channels.add(null);
            }
            channels.set(actor.channel(), actor);
        }
        Spawn spawn = actor.spawn();
        Streak before = spawn == null || streaks.isEmpty() ? null : streaks.remove(spawn.actor());
        if (spawn != null && before != null && actor.start().time() - before.closedAt < SOON) {
            streaks.put(spawn.actor(), new Streak(before.closedAt, before.reason, before.length + 1));
            if (before.length + 1
                    >= (before.reason.equals(CloseReason.DORMANCY) ? DORMANCY_STREAK : RELEVANCY_STREAK)) {
                note(
                                Code.CHANNEL_CHURN,
                                label(actor),
                                actor.start().number(),
                                actor.start().time(),
                                before.length + 1)
                        .closedFor = before.reason;
            }
        }
    }

    void ended(Actor actor) {
        Spawn spawn = actor.spawn();
        Arrival close = actor.closedAt();
        CloseReason reason = actor.closeReason();
        if (spawn == null || close == null || reason == null) {
            return;
        }
        Streak before = streaks.remove(spawn.actor());
        if (reason.equals(CloseReason.DORMANCY) || reason.equals(CloseReason.RELEVANCY)) {
            if (streaks.size() == MAX_TRACKED) {
                streaks.clear();
            }
            streaks.put(spawn.actor(), new Streak(close.time(), reason, before == null ? 0 : before.length));
        }
    }

    void failed(Arrival arrival, int channel) {
        Actor actor = on(channel);
        String path = actor == null ? null : connection.objects().path(actor.namingGuid());
        Case failure = note(
                Code.PACKAGE_MISMATCH,
                path == null ? "the actor on channel " + channel : path,
                arrival.number(),
                arrival.time(),
                0);
        if (actor != null && failure.evidence.count == 1) {
            failure.evidence.packets.add(actor.start().number());
        }
    }

    void fragment(PacketEvent packet, Bunch bunch) {
        long dropped = connection.total(Counter.PARTIALS_DROPPED);
        if (dropped > fragmentsDropped && !bunch.isReliable()) {
            note(
                    Code.BROKEN_PARTIAL,
                    label(on(bunch.channel())),
                    packet.datagram().number(),
                    packet.datagram().time(),
                    0);
        }
        fragmentsDropped = dropped;
    }

    void damage(Damage damage) {
        if (damage.fault() instanceof Fault.Breach breach && breach.rule() != BunchFault.QUEUE_FULL) {
            Code code = breach.rule() == BunchFault.TOO_LARGE ? Code.LARGE_BUNCH : Code.BROKEN_PARTIAL;
            note(
                                    code,
                                    label(on(damage.channel())),
                                    damage.arrival().number(),
                                    damage.arrival().time(),
                                    0)
                            .breach =
                    breach.rule();
        }
    }

    void bunch(Arrival arrival, Actor actor, Bunch bunch, @Nullable ActorBunch content) {

        if (bunch.payload().length() < LARGE_BLOCK_BITS) {
            return;
        }
        if (bunch.payload().byteLength() >= overrides.maxBunchBytes(connection) / 4 * 3) {
            noteUnnamed(Code.LARGE_BUNCH, arrival, actor, bunch.payload());
        }
        for (ContentBlock block : content == null || bunch.opens() ? List.<ContentBlock>of() : content.blocks()) {
            if (block.payload().length() >= LARGE_BLOCK_BITS) {
                noteLarge(arrival, actor, block);
            }
        }
    }

    private void noteLarge(Arrival arrival, Actor actor, ContentBlock block) {
        if (largeBlocks.size() == MAX_SUBJECTS) {
            largeBlocks.clear();
        }
        List<Long> object = List.of((long) actor.id(), block.subobject().guid());
        Large before = largeBlocks.get(object);
        int repeats = before != null && isMostlyTheSame(before.payload, block.payload()) ? before.repeats + 1 : 0;
        largeBlocks.put(object, new Large(block.payload().copy(), repeats));
        if (repeats >= REPEATS) {
            noteUnnamed(Code.RESENT_ARRAY, arrival, actor, block.payload());
        }
    }

    private void noteUnnamed(Code code, Arrival arrival, Actor actor, Bits payload) {
        if (unnamed.size() == MAX_SUBJECTS) {
            unnamed.remove();
        }
        Case found = note(code, label(actor), arrival.number(), arrival.time(), payload.byteLength());
        unnamed.add(new Unnamed(found, actor, arrival.number()));
    }

    /** What is added or removed shifts the rest, so the two are compared from their starts and from their ends. */
    private static boolean isMostlyTheSame(Bits one, Bits other) {
        int words = Math.min(one.length(), other.length()) / Integer.SIZE;
        int same = 0;
        for (int i = 0; i < words; i++) {
            int at = i * Integer.SIZE;
            int back = (words - i) * Integer.SIZE;
            same += one.peek(at, Integer.SIZE) == other.peek(at, Integer.SIZE)
                            || one.peek(one.length() - back, Integer.SIZE)
                                    == other.peek(other.length() - back, Integer.SIZE)
                    ? 1
                    : 0;
        }
        return 4L * same * Integer.SIZE >= 3L * Math.max(one.length(), other.length());
    }

    /** Gives the cases of an update's bunch the name of what is largest in it. */
    void name(ObjectUpdate update) {
        int bits = update.payload().length();
        if (unnamed.isEmpty() || bits < LARGE_BLOCK_BITS) {
            return;
        }
        List<MemberValue> calls = update.reading().calls();
        Stream.concat(update.reading().properties().stream(), calls.stream())
                .filter(field -> field.bits().length() * 2 > bits)
                .findAny()
                .map(field -> nameOf(field, calls.contains(field) ? "RPC" : "property"))
                .ifPresent(member -> unnamed.stream()
                        .filter(waiting -> waiting.packet == update.arrival().number()
                                && waiting.actor.equals(update.object().actor()))
                        .forEach(waiting -> waiting.found.member = member));
    }

    void finish() {
        // If the capture has holes, a missing fragment may still have reached the peer.
        boolean holes = connection.total(Counter.MISSED_PACKETS)
                        + connection.total(Counter.CUT_PACKETS)
                        + connection.total(Counter.DAMAGED_PACKETS)
                > 0;
        boolean loss = Counter.sum(Counter.LOST, connection::total) > 0;
        cases.forEach((code, subjects) -> subjects.forEach((subject, found) -> {
            boolean fault = code == Code.PACKAGE_MISMATCH || found.breach != null;
            if (code != Code.BROKEN_PARTIAL || (!holes && (loss || fault))) {
                reporter.report(
                        code,
                        fault ? Severity.ERROR : Severity.WARNING,
                        found.evidence,
                        subject,
                        found.member,
                        describe(code, subject, found));
            }
        }));
    }

    private String describe(Code code, String subject, Case found) {
        if (found.breach != null) {
            return "on " + subject + ", " + found.breach.description();
        }
        String what = found.member == null ? subject : subject + "." + found.member;
        return switch (code) {
            case CHANNEL_CHURN ->
                "the channel of " + subject + " was closed for " + found.closedFor + " and reopened within "
                        + Reporter.duration(SOON) + ", up to " + found.size + " times in a row";
            case PACKAGE_MISMATCH ->
                "the client could not spawn " + subject + ", and answered with ActorChannelFailure";
            case RESENT_ARRAY ->
                what + " was sent whole at least " + (found.evidence.count + REPEATS) + " times, at up to "
                        + Units.bytes((double) found.size) + " each and mostly unchanged";
            case LARGE_BUNCH ->
                what + " was sent in a bunch of " + Units.count(found.size) + " bytes, and the limit is "
                        + Units.count(overrides.maxBunchBytes(connection));
            default ->
                "unreliable bunches of " + subject
                        + " were split over several packets and lost a fragment, so the receiver threw away "
                        + Units.count(found.evidence.count, "other fragment");
        };
    }
}
