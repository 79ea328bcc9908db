package dev.unbunch.advise;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.session.SessionListener;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the updates of one connection back into their bunches, and hands those to the rules. Updates can be reported late. */
final class BunchFeed implements SessionListener {
    private static final int MAX_WAITING_BLOCKS = 1 << 14;

    /** Actor's own properties, its movement among them, have no handle beyond this. */
    private static final int LAST_ACTOR_HANDLE = 16;

    /** An actor's bunches that wait, and their blocks whose updates are still to come, both linked from the oldest. */
    private static final class Channel {
        final Dormancy.Life life = new Dormancy.Life();

        @Nullable
        SentBunch firstBunch;

        @Nullable
        SentBunch lastBunch;

        @Nullable
        SentBlock firstAwaited;

        @Nullable
        SentBlock lastAwaited;

        boolean ended;

        void add(SentBunch bunch) {
            if (lastBunch == null) {
                firstBunch = bunch;
            } else {
                lastBunch.next = bunch;
            }
            lastBunch = bunch;
        }

        void await(SentBlock block) {
            if (lastAwaited == null) {
                firstAwaited = block;
            } else {
                lastAwaited.nextAwaited = block;
            }
            lastAwaited = block;
            block.bunch.awaited++;
        }

        /** The oldest block that the update can be that of. */
        @Nullable
        SentBlock takeAwaited(ObjectUpdate update) {
            SentBlock before = null;
            for (SentBlock block = firstAwaited; block != null; block = block.nextAwaited) {
                if (block.subobject == update.object().subobject() && block.bunch.arrival.equals(update.arrival())) {
                    if (before == null) {
                        firstAwaited = block.nextAwaited;
                    } else {
                        before.nextAwaited = block.nextAwaited;
                    }
                    lastAwaited = block.nextAwaited == null ? before : lastAwaited;
                    block.nextAwaited = null;
                    block.bunch.awaited--;
                    return block;
                }
                before = block;
            }
            return null;
        }

        /** The oldest bunch, if all its updates have come. */
        @Nullable
        SentBunch takeComplete() {
            SentBunch bunch = firstBunch;
            if (bunch == null || bunch.awaited > 0) {
                return null;
            }
            firstBunch = bunch.next;
            lastBunch = firstBunch == null ? null : lastBunch;
            bunch.next = null;
            return bunch;
        }
    }

    private final List<Rule> rules;
    private final Dormancy dormancy;
    private final Tallies tallies;
    private final IdentityHashMap<Actor, Channel> channels = new IdentityHashMap<>(8);
    private @Nullable Profile recordedWire;
    private @Nullable StockNames stock;
    private int stockVersion;
    private int waiting;

    BunchFeed(List<Rule> rules, Dormancy dormancy, Tallies tallies) {
        this.rules = rules;
        this.dormancy = dormancy;
        this.tallies = tallies;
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
        Channel channel = channels.get(actor);
        if (channel == null) {
            channel = new Channel();
            channels.put(actor, channel);
        }
        if (content == null || waiting + content.blocks().size() > MAX_WAITING_BLOCKS) {
            sent.holdsMore = true;
        } else {
            for (int i = 0; i < content.blocks().size(); i++) {
                ContentBlock block = content.blocks().get(i);
                int length = block.payload().length();
                int header = block.bits(arrival.direction(), sent.wire) - length - BitWriter.packedWidth(length);
                channel.await(new SentBlock(sent, block.subobject().guid(), header));
                waiting++;
            }
        }
        // A bunch with no update to come need not wait, and so cannot pile up behind one that does.
        if (sent.awaited == 0) {
            handOver(sent, channel);
        } else {
            channel.add(sent);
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
        SentBlock block = channel == null ? null : channel.takeAwaited(update);
        if (actor != null && channel != null && block != null) {
            waiting--;
            fill(block, update, connection);
            release(actor, channel);
        }
    }

    private void fill(SentBlock block, ObjectUpdate update, Connection connection) {
        SentBunch bunch = block.bunch;
        ReplicatedObject object = update.object();
        ObjectUpdate.Reading reading = update.reading();
        int unread = update.payload().length() - reading.knownBits();
        block.holdsMore = unread > 0 || update.removed() || update.payload().isEmpty();
        block.mayMove = object.subobject() == 0
                && update.firstUnreadHandle() >= 0
                && update.firstUnreadHandle() <= LAST_ACTOR_HANDLE;
        int properties = reading.properties().size();
        for (int i = 0; i < properties + reading.calls().size(); i++) {
            boolean isCall = i >= properties;
            MemberValue member = isCall
                    ? reading.calls().get(i - properties)
                    : reading.properties().get(i);
            String name = member.name();
            if (bunch.isNamedForm && name != null && isReplayOnly(name)) {
                continue;
            }
            block.mayMove |= "ReplicatedMovement".equals(name) || member.point() != null;
            if (name == null || member.value() == null || member.value().unreadBits() > 0) {
                block.holdsMore = true;
                unread += member.bits().length();
            } else {
                boolean isStock = stockNames(connection.profile()).declares(object, member);
                block.members = SentBunch.with(block.members, new SentMember(block, member, isCall, isStock));
            }
        }
        if (block.holdsMore || !block.members.isEmpty() || !bunch.isNamedForm) {
            block.measure(update, unread);
            bunch.add(block);
        }
    }

    private StockNames stockNames(Profile profile) {
        if (stock == null || stockVersion != profile.networkVersion()) {
            stock = StockNames.of(profile.release());
            stockVersion = profile.networkVersion();
        }
        return stock;
    }

    /** A property with COND_ReplayOnly never reaches a player. Only its name shows that, as with the engine's own. */
    private static boolean isReplayOnly(String name) {
        return name.contains("Replay");
    }

    /** Hands over the oldest bunches, as far as they are complete. */
    private void release(Actor actor, Channel channel) {
        for (SentBunch bunch = channel.takeComplete(); bunch != null; bunch = channel.takeComplete()) {
            handOver(bunch, channel);
        }
        if (channel.ended && channel.firstBunch == null) {
            channels.remove(actor);
            rules.forEach(rule -> rule.ended(actor));
            dormancy.ended(actor, channel.life);
        }
    }

    private void handOver(SentBunch bunch, Channel channel) {
        tallies.note(bunch);
        dormancy.bunch(bunch, channel.life);
        if (bunch.mayMove || !bunch.members.isEmpty()) {
            for (int i = 0; i < rules.size(); i++) {
                rules.get(i).bunch(bunch);
            }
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
