/** The control channel: login and the other messages between the two ends of a connection. */
@NullMarked
package dev.unbunch.control;

import org.jspecify.annotations.NullMarked;
