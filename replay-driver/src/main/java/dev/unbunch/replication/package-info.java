/** Actors over a connection: what a server sends to whom and when, and the world that a client builds from it. */
@NullMarked
package dev.unbunch.replication;

import org.jspecify.annotations.NullMarked;
