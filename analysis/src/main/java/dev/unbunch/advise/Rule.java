package dev.unbunch.advise;

import dev.unbunch.session.Actor;
import dev.unbunch.session.SessionListener;

/**
 * Looks for one kind of waste on one connection. A rule takes the bits that its advice would save off the bunch, so
 * later rules see only what would still be sent.
 */
interface Rule {
    /** The bunches of one actor come in order. Those with no member and no block that may move are left out. */
    void bunch(SentBunch bunch);

    /** Comes after the actor's last bunch. */
    default void ended(Actor actor) {}

    /** Events that are no part of an actor's bunches. */
    default SessionListener listener() {
        return SessionListener.NONE;
    }
}
