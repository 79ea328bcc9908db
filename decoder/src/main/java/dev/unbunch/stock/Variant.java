package dev.unbunch.stock;

import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.ClassLayout;
import dev.unbunch.profile.Release;
import java.util.List;

/**
 * A class as some of the possible releases number it. They agree on all that reading it depends on. Connections share
 * it, so its codec knows no exports.
 *
 * @param parent the layout of the class's parent, by which its own members are told from the inherited ones
 * @param guessesMovement whether the layout leaves the precision of its movement open
 */
record Variant(String key, BlockCodec codec, ClassLayout parent, List<Release> releases, boolean guessesMovement) {
    Variant(String key, BlockCodec codec, ClassLayout parent, List<Release> releases) {
        this(key, codec, parent, releases, codec.layout().leavesMovementOpen());
    }
}
