/** Who plays, with which pawn, and where the actors are. */
@NullMarked
package dev.unbunch.players;

import org.jspecify.annotations.NullMarked;
