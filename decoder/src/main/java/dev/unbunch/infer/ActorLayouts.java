package dev.unbunch.infer;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A ballot among the layouts of spawn records and subobject blocks, by which of them end exactly with their bunch. */
final class ActorLayouts {
    private static final List<Gate> GATES = List.of(
            Gate.SPAWN_LEVEL,
            Gate.SPAWN_QUANTIZED_BIT,
            Gate.SUBOBJECT_OUTER,
            Gate.DOUBLE_VECTORS,
            Gate.SCALED_VECTORS,
            Gate.SUBOBJECT_DESTROY_BIT);

    /** A layout, and the versions that have it. One that needs a setting is never presumed. */
    private record Layout(Versions versions, boolean doubleRotation) {
        Profile applyTo(Profile profile) {
            Profile.Builder builder = profile.toBuilder().gate(Gate.DOUBLE_SPAWN_ROTATION, doubleRotation);
            for (Gate gate : GATES) {
                builder.gate(gate, gate.isIn(versions.oldest()));
            }
            return builder.build();
        }
    }

    /** Among layouts that fit equally, the earlier is taken. */
    private static final List<Layout> LAYOUTS = List.of(
            new Layout(Versions.between(30, Profile.NEWEST_NETWORK_VERSION), false),
            new Layout(Versions.between(13, 17), false),
            new Layout(Versions.between(23, 29), false),
            new Layout(Versions.between(5, 12), false),
            new Layout(Versions.between(18, 21), false),
            new Layout(Versions.between(22, 22), false),
            new Layout(Versions.between(2, 4), false),
            new Layout(Versions.between(30, Profile.NEWEST_NETWORK_VERSION), true));

    private static final GuidCache NO_NAMES = new GuidCache();

    /** How many bunches each layout failed that another one read. */
    private final int[] strikes = new int[LAYOUTS.size()];

    static @Nullable ActorBunch tryRead(Bunch bunch, Direction direction, Profile profile, int classBytes) {
        try {
            return ActorBunch.read(new BitReader(bunch.payload()), bunch, direction, profile, classBytes, NO_NAMES);
        } catch (WireException e) {
            return null;
        }
    }

    /** Whether the layouts could differ on this bunch. */
    static boolean isTelling(ActorBunch content) {
        if (content.spawn() != null && content.spawn().transform() != null) {
            return true;
        }
        for (int i = 0; i < content.blocks().size(); i++) {
            ContentBlock.Target target = content.blocks().get(i).target();
            if (target == ContentBlock.Target.SPAWNED_SUBOBJECT || target == ContentBlock.Target.DELETED_SUBOBJECT) {
                return true;
            }
        }
        return false;
    }

    /** Whether more than one of the expected layouts is still unbeaten. */
    boolean isOpen(Versions expected) {
        int best = score(leader(expected), expected);
        int unbeaten = 0;
        for (int i = 0; i < strikes.length; i++) {
            unbeaten += score(i, expected) == best ? 1 : 0;
        }
        return unbeaten > 1;
    }

    void vote(Profile profile, Predicate<Profile> reads) {
        boolean[] failed = new boolean[strikes.length];
        boolean anyRead = false;
        for (int i = 0; i < strikes.length; i++) {
            failed[i] = !reads.test(LAYOUTS.get(i).applyTo(profile));
            anyRead |= !failed[i];
        }
        for (int i = 0; i < strikes.length && anyRead; i++) {
            strikes[i] += failed[i] ? 1 : 0;
        }
    }

    /** The expected versions whose layout has done best. */
    Versions narrow(Versions expected) {
        int best = score(leader(expected), expected);
        long mask = 0;
        for (int i = 0; i < strikes.length; i++) {
            mask |= score(i, expected) == best ? LAYOUTS.get(i).versions.mask() : 0;
        }
        return expected.narrow(new Versions(mask));
    }

    /** Leaves a profile as it is if its own version's layout is among the best. */
    Profile applyTo(Profile profile, Versions expected) {
        int leader = leader(expected);
        Versions own = Versions.between(profile.networkVersion(), profile.networkVersion());
        for (int i = 0; i < strikes.length; i++) {
            if (score(i, expected) == score(leader, expected)
                    && LAYOUTS.get(i).versions.overlaps(own)) {
                return LAYOUTS.get(i).applyTo(profile);
            }
        }
        return LAYOUTS.get(leader).applyTo(profile);
    }

    private int leader(Versions expected) {
        int leader = 0;
        for (int i = 1; i < strikes.length; i++) {
            leader = score(i, expected) < score(leader, expected) ? i : leader;
        }
        return leader;
    }

    /** Lower is better. One strike outweighs being unexpected. */
    private int score(int index, Versions expected) {
        Layout layout = LAYOUTS.get(index);
        return strikes[index] * 2 + (layout.versions.overlaps(expected) && !layout.doubleRotation ? 0 : 1);
    }
}
