/** The stateless handshake: its packets in every version, and the cookie. */
@NullMarked
package dev.unbunch.handshake;

import org.jspecify.annotations.NullMarked;
