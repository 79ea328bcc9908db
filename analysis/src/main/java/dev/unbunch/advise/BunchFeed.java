package dev.unbunch.advise;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.session.SessionListener;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts the updates of one connection back into their bunches, and hands those to the rules. Updates can be reported late. */
final class BunchFeed implements SessionListener {
    private static final int MAX_WAITING_BLOCKS = 1 << 14;

    /** Actor's own properties, its movement among them, have no handle beyond this. */
    private static final int LAST_ACTOR_HANDLE = 16;

    /** A block whose update is still to come. {@code headerBits} leave out its length. */
    private record Awaited(SentBunch bunch, long subobject, int headerBits) {}

    private static final class Channel {
        final Deque<SentBunch> bunches = new ArrayDeque<>(2);
        final Deque<Awaited> awaited = new ArrayDeque<>(2);
        boolean ended;
    }

    private final List<Rule> rules;
    private final Function<Release, StockNames> stock;
    private final Map<Actor, Channel> channels = new LinkedHashMap<>();
    private @Nullable Profile recordedWire;
    private int waiting;

    BunchFeed(List<Rule> rules, Function<Release, StockNames> stock) {
        this.rules = rules;
        this.stock = stock;
    }

    @Override
    public boolean wantsUpdates() {
        return true;
    }

    @Override
    public void actorBunch(
            Connection connection, Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        String className = actor == null ? null : connection.labelOf(actor);
        if (actor == null || className == null) {
            return;
        }
        DemoHeader recording = connection.recording();
        boolean named = recording != null
                && !recording.isWireForm()
                && arrival.direction().fromServer();
        SentBunch sent = new SentBunch(arrival, actor, className, bunch, wireOf(connection), named);
        Channel channel = channels.computeIfAbsent(actor, unused -> new Channel());
        channel.bunches.add(sent);
        if (content == null || waiting + content.blocks().size() > MAX_WAITING_BLOCKS) {
            sent.holdsMore = true;
        } else {
            for (ContentBlock block : content.blocks()) {
                int length = block.payload().length();
                int header = block.bits(arrival.direction(), sent.wire) - length - BitWriter.packedWidth(length);
                channel.awaited.add(new Awaited(sent, block.subobject().guid(), header));
                waiting++;
            }
        }
        // A bunch with no update to come need not wait, and so cannot pile up behind one that does.
        if (channel.awaited.isEmpty() || !channel.awaited.getLast().bunch.equals(sent)) {
            channel.bunches.removeLast();
            rules.forEach(rule -> rule.bunch(sent));
        }
    }

    private Profile wireOf(Connection connection) {
        Profile wire = connection.wireProfile();
        if (wire == null && recordedWire == null) {
            recordedWire = Profile.stock(connection.profile().networkVersion());
        }
        return wire != null ? wire : requireNonNull(recordedWire);
    }

    @Override
    public void updated(Connection connection, ObjectUpdate update) {
        Actor actor = update.object().actor();
        Channel channel = channels.get(actor);
        if (actor == null || channel == null) {
            return;
        }
        for (Iterator<Awaited> blocks = channel.awaited.iterator(); blocks.hasNext(); ) {
            Awaited block = blocks.next();
            if (block.subobject == update.object().subobject() && block.bunch.arrival.equals(update.arrival())) {
                blocks.remove();
                waiting--;
                fill(block, update, stock.apply(connection.profile().release()));
                release(actor, channel);
                return;
            }
        }
    }

    private static void fill(Awaited awaited, ObjectUpdate update, StockNames stock) {
        SentBunch bunch = awaited.bunch;
        ReplicatedObject object = update.object();
        ObjectUpdate.Reading reading = update.reading();
        String className = Objects.requireNonNullElse(object.label(), bunch.className);
        SentBlock block = new SentBlock(bunch, object, className, awaited.headerBits, update.hasProperties());
        int unread = update.payload().length() - reading.knownBits();
        block.holdsMore = unread > 0 || update.removed() || update.payload().isEmpty();
        block.mayMove = object.subobject() == 0
                && update.firstUnreadHandle() >= 0
                && update.firstUnreadHandle() <= LAST_ACTOR_HANDLE;
        int place = 0;
        for (List<MemberValue> members : List.of(reading.properties(), reading.calls())) {
            for (MemberValue member : members) {
                boolean isCall = place++ >= reading.properties().size();
                String name = member.name();
                if (bunch.isNamedForm && name != null && isReplayOnly(name)) {
                    continue;
                }
                block.mayMove |= "ReplicatedMovement".equals(name) || member.point() != null;
                if (name == null || member.value() == null || member.value().unreadBits() > 0) {
                    block.holdsMore = true;
                    unread += member.bits().length();
                } else {
                    block.members.add(new SentMember(block, member, isCall, stock.declares(object, member)));
                }
            }
        }
        if (block.holdsMore || !block.members.isEmpty() || !bunch.isNamedForm) {
            block.measure(unread);
            bunch.blocks.add(block);
            bunch.members.addAll(block.members);
        }
    }

    /** A property with COND_ReplayOnly never reaches a player. Only its name shows that, as with the engine's own. */
    private static boolean isReplayOnly(String name) {
        return name.contains("Replay");
    }

    /** Hands over the oldest bunches, as far as they are complete. */
    private void release(Actor actor, Channel channel) {
        while (!channel.bunches.isEmpty()
                && (channel.awaited.isEmpty()
                        || !channel.awaited.element().bunch.equals(channel.bunches.element()))) {
            SentBunch bunch = channel.bunches.remove();
            rules.forEach(rule -> rule.bunch(bunch));
        }
        if (channel.ended && channel.bunches.isEmpty()) {
            channels.remove(actor);
            rules.forEach(rule -> rule.ended(actor));
        }
    }

    @Override
    public void actorEnded(Connection connection, Actor actor) {
        Channel channel = channels.get(actor);
        if (channel != null) {
            channel.ended = true;
            release(actor, channel);
        }
    }
}
