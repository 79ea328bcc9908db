package dev.unbunch.advise;

import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.Actor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A whole bunch of an actor channel, and the header bits that it still costs on the wire. */
final class SentBunch {
    final Arrival arrival;
    final Actor actor;

    /** The actor's class, or a placed actor's name without its number. */
    final String className;

    /** The profile by which sizes are those of the wire. A recording's own headers are shorter. */
    final Profile wire;

    /** Whether values are in the named form of the engine's recordings. */
    final boolean isNamedForm;

    final boolean opens;
    final boolean isReliable;

    /** Those that were filled. */
    List<SentBlock> blocks = List.of();

    /** The members of all its blocks. */
    List<SentMember> members = List.of();

    /** Whether any of its blocks {@linkplain SentBlock#mayMove may move}. */
    boolean mayMove;

    /** How many of its blocks are still to be filled. */
    int awaited;

    /** The actor's next bunch, while both wait. */
    @Nullable
    SentBunch next;

    /** Whether it has a job besides {@link #blocks}, such as closing the channel. Its header then stays. */
    boolean holdsMore;

    private final int channel;
    private final int payloadBits;

    /** Worked out when a rule first asks, which for most bunches none does. */
    private int headerBits = -1;

    SentBunch(Arrival arrival, Actor actor, String className, Bunch bunch, Profile wire, boolean isNamedForm) {
        this.arrival = arrival;
        this.actor = actor;
        this.className = className;
        this.wire = wire;
        this.isNamedForm = isNamedForm;
        opens = bunch.opens();
        isReliable = bunch.isReliable();
        holdsMore = opens || bunch.closes() || bunch.is(Bunch.MUST_BE_MAPPED | Bunch.PAUSED);
        channel = bunch.channel();
        // The header of a large bunch is counted once, however many fragments it took.
        payloadBits = Math.min(bunch.payload().length(), wire.maxPacket() * Byte.SIZE - 1);
    }

    void add(SentBlock block) {
        blocks = with(blocks, block);
        mayMove |= block.mayMove;
        for (int i = 0; i < block.members.size(); i++) {
            members = with(members, block.members.get(i));
        }
    }

    /** The list with one more item. Until then it is a shared empty one, since a bunch may wait long and get none. */
    static <T> List<T> with(List<T> list, T item) {
        List<T> own = list.isEmpty() ? new ArrayList<>(2) : list;
        own.add(item);
        return own;
    }

    long time() {
        return arrival.time();
    }

    int headerBits() {
        headerBits = headerBits < 0 ? plainHeaderBits(isReliable) : headerBits;
        return headerBits;
    }

    private int plainHeaderBits(boolean reliable) {
        Bits payload = Bits.of(new byte[(payloadBits + 7) / Byte.SIZE]).slice(0, payloadBits);
        return Bunch.of(channel, ChannelType.ACTOR, reliable ? Bunch.RELIABLE : 0, payload)
                .headerBits(wire);
    }

    /** The call, if the bunch is sent for one call of the game's own and nothing else. */
    @Nullable
    SentMember soleGameCall() {
        SentMember member = members.size() == 1 && !holdsMore ? members.get(0) : null;
        return member != null && member.isCall && !member.isStock && blocks.size() == 1 && !member.block.holdsMore
                ? member
                : null;
    }

    /** Returns the bits saved. */
    int makeUnreliable() {
        int bits = Math.min(headerBits(), plainHeaderBits(isReliable) - plainHeaderBits(false));
        headerBits -= bits;
        return bits;
    }

    /** Its content goes into another bunch. Returns the bits saved. */
    int dropHeader() {
        int bits = headerBits();
        headerBits = 0;
        return bits;
    }

    int dropIfEmpty() {
        return holdsMore || !blocks.stream().allMatch(SentBlock::isDropped) ? 0 : dropHeader();
    }
}
