/** Finds the engine's own classes among a game's, and its release, from one connection's bytes. */
@NullMarked
package dev.unbunch.stock;

import org.jspecify.annotations.NullMarked;
