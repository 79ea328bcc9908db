/** Finds the Unreal connections among datagrams, and hands each one's datagrams to the shard that decodes it. */
@NullMarked
package dev.unbunch.route;

import org.jspecify.annotations.NullMarked;
