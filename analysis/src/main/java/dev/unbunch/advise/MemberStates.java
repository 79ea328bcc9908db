package dev.unbunch.advise;

import dev.unbunch.session.Actor;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** What a rule remembers of each member of each open actor. */
final class MemberStates<S> {
    private static final int MAX_MEMBERS = 1 << 15;

    private final Map<Actor, Map<Long, S>> byActor = new HashMap<>();
    private final Supplier<S> fresh;
    private int size;

    MemberStates(Supplier<S> fresh) {
        this.fresh = fresh;
    }

    /** Where there is no room, it is a fresh state each time, which shows no waste. */
    S of(Actor actor, SentMember member) {
        Map<Long, S> members = byActor.computeIfAbsent(actor, unused -> new HashMap<>());
        S state = members.get(member.key);
        if (state == null) {
            state = fresh.get();
            if (size < MAX_MEMBERS) {
                members.put(member.key, state);
                size++;
            }
        }
        return state;
    }

    /** Returns what was remembered. */
    Collection<S> forget(Actor actor) {
        Map<Long, S> members = Objects.requireNonNullElse(byActor.remove(actor), Map.of());
        size -= members.size();
        return members.values();
    }
}
