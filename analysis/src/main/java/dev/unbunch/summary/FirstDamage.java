package dev.unbunch.summary;

import dev.unbunch.session.Damage;
import org.jspecify.annotations.Nullable;

/** The first damaged packet, unreadable bunch and block that contradicts its schema; null where there is none. */
record FirstDamage(
        @Nullable Damage packet,
        @Nullable Damage bunch,
        @Nullable Damage block) {
    static final FirstDamage NONE = new FirstDamage(null, null, null);

    FirstDamage merge(FirstDamage other) {
        return new FirstDamage(earlier(packet, other.packet), earlier(bunch, other.bunch), earlier(block, other.block));
    }

    /** A packet belongs to one connection, so those of two connections never tie. */
    private static @Nullable Damage earlier(@Nullable Damage one, @Nullable Damage other) {
        return one == null
                        || (other != null
                                && other.arrival().number() < one.arrival().number())
                ? other
                : one;
    }
}
