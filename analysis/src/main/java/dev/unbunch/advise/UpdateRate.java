package dev.unbunch.advise;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.Vector;
import dev.unbunch.merge.Totals;
import dev.unbunch.players.Role;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Move;
import dev.unbunch.session.SessionListener;
import dev.unbunch.text.Units;
import dev.unbunch.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An actor that updates at nearly every tick while it does not move, or while it is far from the viewer. At the lower
 * rate, each slot of time pays once for the bunch, for each block and for each property.
 */
final class UpdateRate implements Rule {
    private static final int LOWER_RATE = 10;
    private static final long SECOND = 1_000_000_000L;
    private static final int FAR_METRES = 50;

    /** The viewer's place is believed for this long. */
    private static final long VIEWER_NANOS = 5 * SECOND;

    private static final int MAX_IN_SLOT = 256;
    private static final int MAX_NAMED = 64;

    private static final class Updates {
        final Pace pace = new Pace(Pace.EVERY_TICK, 5);
        final Set<Long> membersInSlot = new HashSet<>();
        final Set<Long> objectsInSlot = new HashSet<>();
        long slot = Long.MIN_VALUE;
        long lastMoved = Long.MIN_VALUE;
        boolean fast;
        long lastTime;
        long lastPacket = -1;
        Role role = Role.OTHER;

        @Nullable
        Vector location;
    }

    private final Tallies tallies;
    private final Map<Actor, Updates> actors = new HashMap<>();
    private @Nullable Move viewer;

    UpdateRate(Tallies tallies) {
        this.tallies = tallies;
    }

    @Override
    public SessionListener listener() {
        return new SessionListener() {
            @Override
            public void moved(Connection connection, Move move) {
                if (move.location() != null
                        && (viewer == null
                                || move.arrival().time() >= viewer.arrival().time())) {
                    viewer = move;
                }
            }
        };
    }

    @Override
    public void bunch(SentBunch bunch) {
        if (bunch.opens || !bunch.arrival.direction().fromServer() || !isUpdate(bunch)) {
            return;
        }
        Updates updates = actors.computeIfAbsent(bunch.actor, unused -> new Updates());
        follow(bunch, updates);
        long slot = Math.floorDiv(bunch.time(), SECOND / LOWER_RATE);
        boolean first = slot != updates.slot || updates.membersInSlot.size() > MAX_IN_SLOT;
        if (first) {
            updates.slot = slot;
            updates.membersInSlot.clear();
            updates.objectsInSlot.clear();
        }
        Waste waste = updates.fast ? wasteOf(bunch, updates) : null;
        Found found =
                waste == null ? null : tallies.of(bunch.time(), new Subject(waste, bunch.className, ""), Found::new);
        int saved = 0;
        boolean mergeable = !first && !bunch.holdsMore;
        for (SentBlock block : bunch.blocks) {
            boolean again = !block.isDropped() && !updates.objectsInSlot.add(block.subobject);
            mergeable &= !block.holdsMore;
            for (SentMember member : block.members) {
                mergeable &= !member.isCall;
                if (member.isWholeValue()
                        && !member.isDropped()
                        && !updates.membersInSlot.add(member.key)
                        && found != null) {
                    found.name(
                            block.subobject == 0 ? member.name : block.className() + "." + member.name, member.bits());
                    saved += member.drop();
                }
            }
            saved += found != null && again && !block.holdsMore ? block.dropHeader() : 0;
        }
        if (found != null) {
            saved += mergeable ? bunch.dropHeader() : 0;
            found.seen++;
            found.nanos += bunch.time() - updates.lastTime;
            if (saved > 0) {
                found.save(saved);
            }
        }
        updates.lastTime = bunch.time();
    }

    /** Whether it still holds a property that was read. */
    private static boolean isUpdate(SentBunch bunch) {
        for (int i = 0; i < bunch.members.size(); i++) {
            if (!bunch.members.get(i).isCall && !bunch.members.get(i).isDropped()) {
                return true;
            }
        }
        for (int i = 0; i < bunch.blocks.size(); i++) {
            if (bunch.blocks.get(i).mayMove && bunch.blocks.get(i).holdsMore) {
                return true;
            }
        }
        return false;
    }

    private static void follow(SentBunch bunch, Updates updates) {
        if (bunch.arrival.number() != updates.lastPacket) {
            updates.lastPacket = bunch.arrival.number();
            updates.fast = updates.pace.keptUp(bunch.time());
        }
        for (SentBlock block : bunch.blocks) {
            updates.lastMoved = block.mayMove ? bunch.time() : updates.lastMoved;
            updates.role = block.subobject == 0 ? Role.of(block.object()) : updates.role;
            for (SentMember member : block.members) {
                if (member.value instanceof Value.Move move && member.name.equals("ReplicatedMovement")) {
                    updates.location = move.movement().location();
                } else if (member.name.endsWith("AttachParent")) {
                    updates.location = null;
                }
            }
        }
    }

    private @Nullable Waste wasteOf(SentBunch bunch, Updates updates) {
        Role role = updates.role == Role.OTHER ? Role.of(bunch.actor) : updates.role;
        // A pawn that stands may aim, and may run at any moment. A controller's updates answer its own player.
        if (role != Role.PAWN && role != Role.CONTROLLER && updates.lastMoved < bunch.time() - SECOND) {
            return Waste.BUSY_WHILE_STILL;
        }
        Move eye = viewer;
        boolean far = eye != null
                && updates.location != null
                && !eye.actor().equals(bunch.actor)
                && Math.abs(bunch.time() - eye.arrival().time()) <= VIEWER_NANOS
                && updates.location.distanceTo(requireNonNull(eye.location())) > FAR_METRES * 100;
        return far ? Waste.BUSY_WHILE_FAR : null;
    }

    @Override
    public void ended(Actor actor) {
        actors.remove(actor);
    }

    private static final class Found extends Tally {
        private final Totals<String, Long> bitsByMember = new Totals<>(MAX_NAMED, Long::sum);

        /** The time that the updates took up, added over the actors. */
        long nanos;

        void name(String member, long bits) {
            bitsByMember.add(member, bits);
        }

        @Override
        Tally plus(Tally other) {
            if (other instanceof Found found) {
                bitsByMember.addAll(found.bitsByMember, bits -> bits);
                nanos += found.nanos;
            }
            return super.plus(other);
        }

        @Override
        @Nullable
        Advice advice(Subject subject, Span span) {
            // Where the game runs faster than the capture's clock, the class may have the lower rate already.
            if (span.gameSpeed() > 1 && seen < Pace.EVERY_TICK * span.gameSpeed() * nanos / SECOND) {
                return null;
            }
            String clocks = span.gameSpeed() == 1
                    ? ""
                    : " The server's own clock ran " + Units.fixed(span.gameSpeed(), 1)
                            + " times as fast as the capture's, so this session's rates may be off by as much.";
            String heaviest = bitsByMember.byKey().entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .limit(2)
                    .map(Map.Entry::getKey)
                    .collect(Collectors.joining(" and "));
            String evidence = Units.count(seen, "update") + " came at " + Pace.EVERY_TICK + " a second or more; at "
                    + LOWER_RATE + " a second, " + Units.count(wasteful) + " of them would not be sent separately."
                    + (heaviest.isEmpty() ? "" : " Most of the saving is in " + heaviest + ".") + clocks;
            return subject.waste() == Waste.BUSY_WHILE_STILL
                    ? new Advice(
                            saved,
                            "It updates at nearly every tick while it does not move.",
                            evidence,
                            "Set NetUpdateFrequency to " + LOWER_RATE
                                    + " (SetNetUpdateFrequency from 5.5), and call ForceNetUpdate() after a change that cannot wait. What clients can work out themselves need not replicate at all.")
                    : new Advice(
                            saved,
                            "It updates at nearly every tick while it is more than " + FAR_METRES
                                    + " m from the viewer.",
                            evidence,
                            "Send it to far viewers " + LOWER_RATE
                                    + " times a second, with the Replication Graph's UReplicationGraphNode_DynamicSpatialFrequency. If they need not see it, lower NetCullDistanceSquared, which saves more.");
        }
    }
}
