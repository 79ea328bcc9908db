/** Finds a client's moves and the server's answers among the calls, and pairs them. */
@NullMarked
package dev.unbunch.movement;

import org.jspecify.annotations.NullMarked;
