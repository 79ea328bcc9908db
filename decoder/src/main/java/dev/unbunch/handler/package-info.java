/** The components that stand between a socket and the packets: a game's wrapper, and encryption. */
@NullMarked
package dev.unbunch.handler;

import org.jspecify.annotations.NullMarked;
