package dev.unbunch.stock;

import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.ClassLayout;
import dev.unbunch.profile.Release;
import java.util.List;

/**
 * A class as some of the possible releases number it. They agree on all that reading it depends on.
 *
 * @param parent the layout of the class's parent, by which its own members are told from the inherited ones
 */
record Variant(String key, BlockCodec codec, ClassLayout parent, List<Release> releases) {}
