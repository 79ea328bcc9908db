/** The practice server and its bots: a small seeded game that exercises the protocol. It is not the engine. */
@NullMarked
package dev.unbunch.arena;

import org.jspecify.annotations.NullMarked;
