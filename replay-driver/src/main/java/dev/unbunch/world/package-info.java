/** Actors over a connection: what a server sends to whom and when, and the world that a client builds from it. */
@NullMarked
package dev.unbunch.world;

import org.jspecify.annotations.NullMarked;
