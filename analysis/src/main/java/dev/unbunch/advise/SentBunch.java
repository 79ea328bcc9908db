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
    final List<SentBlock> blocks = new ArrayList<>(1);

    /** The members of all its blocks. */
    final List<SentMember> members = new ArrayList<>(0);

    /** Whether it has a job besides {@link #blocks}, such as closing the channel. Its header then stays. */
    boolean holdsMore;

    /** What its header would lose if it were not reliable. */
    private final int reliabilityBits;

    private int headerBits;

    SentBunch(Arrival arrival, Actor actor, String className, Bunch bunch, Profile wire, boolean isNamedForm) {
        this.arrival = arrival;
        this.actor = actor;
        this.className = className;
        this.wire = wire;
        this.isNamedForm = isNamedForm;
        opens = bunch.opens();
        isReliable = bunch.isReliable();
        holdsMore = opens || bunch.closes() || bunch.is(Bunch.MUST_BE_MAPPED | Bunch.PAUSED);
        // The header of a large bunch is counted once, however many fragments it took.
        Bits payload = bunch.payload().slice(0, Math.min(bunch.payload().length(), wire.maxPacket() * Byte.SIZE - 1));
        int unreliable =
                Bunch.of(bunch.channel(), ChannelType.ACTOR, 0, payload).headerBits(wire);
        headerBits = isReliable
                ? Bunch.of(bunch.channel(), ChannelType.ACTOR, Bunch.RELIABLE, payload)
                        .headerBits(wire)
                : unreliable;
        reliabilityBits = headerBits - unreliable;
    }

    long time() {
        return arrival.time();
    }

    int headerBits() {
        return headerBits;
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
        int bits = Math.min(headerBits, reliabilityBits);
        headerBits -= bits;
        return bits;
    }

    /** Its content goes into another bunch. Returns the bits saved. */
    int dropHeader() {
        int bits = headerBits;
        headerBits = 0;
        return bits;
    }

    int dropIfEmpty() {
        return holdsMore || !blocks.stream().allMatch(SentBlock::isDropped) ? 0 : dropHeader();
    }
}
